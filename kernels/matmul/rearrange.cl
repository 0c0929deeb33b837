// Copies of a matrix in a layout that suits a kernel better. Where the copy is larger than the
// original it is filled with zeros, which add nothing to a sum.
// In pad and transpose a work-group, whatever its shape, writes one TILE x TILE block of the copy.

#define TILE 32

float element_or_zero(global const float* matrix, int rows, int columns, int row, int column) {
    return row < rows && column < columns ? matrix[row * columns + column] : 0.0f;
}

kernel void pad(int rows, int columns, global const float* restrict in, int out_rows,
                int out_columns, global float* restrict out) {
    const int top = get_group_id(1) * TILE;
    const int left = get_group_id(0) * TILE;
    const int bottom = min(top + TILE, out_rows);
    const int right = min(left + TILE, out_columns);
    for (int y = top + get_local_id(1); y < bottom; y += get_local_size(1)) {
        for (int x = left + get_local_id(0); x < right; x += get_local_size(0)) {
            out[y * out_columns + x] = element_or_zero(in, rows, columns, y, x);
        }
    }
}

// Vector number `i` of a copy that is `pitch` float4s wide.
float4 vector_of_copy(global const float* matrix, int rows, int columns, uint i, int pitch) {
    const int y = i / pitch;
    const int x = i % pitch * 4;
    return (float4)(element_or_zero(matrix, rows, columns, y, x),
                    element_or_zero(matrix, rows, columns, y, x + 1),
                    element_or_zero(matrix, rows, columns, y, x + 2),
                    element_or_zero(matrix, rows, columns, y, x + 3));
}

// Pads both operands of a product in one launch, with an item for each float4. A size is the copy's
// float4s in a row (x) and its rows (y). An operand that needs no copy has no rows.
kernel void pad_operands(int m, int n, int k, global const float* restrict a,
                         global const float* restrict b, global float4* restrict copy_of_a,
                         global float4* restrict copy_of_b, int2 size_of_a, int2 size_of_b) {
    const uint i = get_global_id(0);
    const uint in_a = size_of_a.x * size_of_a.y;
    if (i < in_a) {
        copy_of_a[i] = vector_of_copy(a, m, k, i, size_of_a.x);
    } else if (i - in_a < size_of_b.x * size_of_b.y) {
        copy_of_b[i - in_a] = vector_of_copy(b, k, n, i - in_a, size_of_b.x);
    }
}

// Done directly, either the reads or the writes would jump a whole row between neighbouring
// items. Turning the block in local memory lets both run along rows.
kernel void transpose(int rows, int columns, global const float* restrict in, int out_rows,
                      int out_columns, global float* restrict out) {
    local float block[TILE][TILE + 1];  // the spare column spreads a column over all banks
    const int top = get_group_id(1) * TILE;
    const int left = get_group_id(0) * TILE;
    for (int y = get_local_id(1); y < TILE; y += get_local_size(1)) {
        for (int x = get_local_id(0); x < TILE; x += get_local_size(0)) {
            block[y][x] = element_or_zero(in, rows, columns, left + y, top + x);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int y = get_local_id(1); y < min(TILE, out_rows - top); y += get_local_size(1)) {
        for (int x = get_local_id(0); x < min(TILE, out_columns - left); x += get_local_size(0)) {
            out[(top + y) * out_columns + left + x] = block[x][y];
        }
    }
}
