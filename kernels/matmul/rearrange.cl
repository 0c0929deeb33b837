// Copies of a matrix in a layout that suits a kernel better. Where the copy is larger than the
// original it is filled with zeros, which add nothing to a sum.
// Each work-group, whatever its shape, writes one TILE x TILE block of the copy.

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
