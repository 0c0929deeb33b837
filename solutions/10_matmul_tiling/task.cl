// Each work-group stages a TILE x TILE block of `at` and of `b` in local memory, so a value
// fetched once from global memory serves TILE work-items.
// k runs down the rows of both matrices, so both blocks are copied the same way, and
// neighbouring items read neighbouring addresses. The transpose is only in how a tile is read.
#define TILE 16

// Zeros add nothing to a sum, so the edges need no other care.
float element_or_zero(global const float* matrix, int rows, int columns, int row, int column) {
    return row < rows && column < columns ? matrix[row * columns + column] : 0.0f;
}

kernel void matmul_at(int m, int n, int k, global const float* at, global const float* b,
                      global float* c) {
    local float tile_of_at[TILE][TILE];
    local float tile_of_b[TILE][TILE];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int first_row = get_group_id(1) * TILE;
    const int row = first_row + y;
    const int column = get_global_id(0);

    // An item outside C may not leave: the others need its loads, and wait for it.
    float sum = 0.0f;
    for (int first = 0; first < k; first += TILE) {
        tile_of_at[y][x] = element_or_zero(at, k, m, first + y, first_row + x);
        tile_of_b[y][x] = element_or_zero(b, k, n, first + y, column);
        barrier(CLK_LOCAL_MEM_FENCE);  // the tiles are whole
        for (int i = 0; i < TILE; ++i) sum += tile_of_at[i][y] * tile_of_b[i][x];
        barrier(CLK_LOCAL_MEM_FENCE);  // everyone has read them
    }
    if (row < m && column < n) c[row * n + column] = sum;
}
