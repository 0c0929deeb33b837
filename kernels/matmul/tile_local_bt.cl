// A work-group of WIDTH x HEIGHT items stages one chunk of its rows of A and of its columns of B
// in local memory, so a value fetched once from global memory serves a whole row or column of
// items. The tiles have the same size whatever k is.

// Rows of CHUNK floats would all start in the same bank of local memory. One spare float parts
// them.
#define PITCH (CHUNK + 1)

// All items copy together, neighbours taking neighbouring floats. Rows past the end become zeros.
void load_tile(local float (*tile)[PITCH], int tile_rows, global const float* matrix, int rows,
               int padded_k, int top, int start) {
    const int item = get_local_id(1) * WIDTH + get_local_id(0);
    for (int place = item; place < tile_rows * CHUNK; place += WIDTH * HEIGHT) {
        const int y = place / CHUNK;
        const int i = place % CHUNK;
        tile[y][i] = top + y < rows ? matrix[(top + y) * padded_k + start + i] : 0.0f;
    }
}

kernel void matmul(int m, int n, int padded_k, global const float* a, global const float* bt,
                   global float* c) {
    local float tile_of_a[HEIGHT][PITCH];
    local float tile_of_b[WIDTH][PITCH];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int left = get_group_id(0) * WIDTH;
    const int top = get_group_id(1) * HEIGHT;

    // No early return: an item outside C still loads its share and must reach both barriers.
    float sum = 0.0f;
    for (int start = 0; start < padded_k; start += CHUNK) {
        load_tile(tile_of_a, HEIGHT, a, m, padded_k, top, start);
        load_tile(tile_of_b, WIDTH, bt, n, padded_k, left, start);
        barrier(CLK_LOCAL_MEM_FENCE);  // nobody reads the tiles until all have written

        float chunk_sum = 0.0f;
        for (int i = 0; i < CHUNK; ++i) {
            chunk_sum += tile_of_a[y][i] * tile_of_b[x][i];
        }
        sum += chunk_sum;
        barrier(CLK_LOCAL_MEM_FENCE);  // nobody overwrites them until all have read
    }
    if (top + y < m && left + x < n) c[(top + y) * n + left + x] = sum;
}
