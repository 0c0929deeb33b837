// tile_local_bt with float8: the tiles are copied, and then read, eight floats at a time.

#include "sum_of_lanes.cl"

#define VECTORS (CHUNK / 8)
#define PITCH (VECTORS + 1)  // the spare vector spreads the rows over the banks

void load_tile(local float8 (*tile)[PITCH], int tile_rows, global const float8* matrix, int rows,
               int pitch, int top, int start) {
    const int item = get_local_id(1) * WIDTH + get_local_id(0);
    for (int place = item; place < tile_rows * VECTORS; place += WIDTH * HEIGHT) {
        const int y = place / VECTORS;
        const int i = place % VECTORS;
        tile[y][i] = top + y < rows ? matrix[(top + y) * pitch + start + i] : (float8)(0.0f);
    }
}

kernel void matmul(int m, int n, int padded_k, global const float8* a, global const float8* bt,
                   global float* c) {
    local float8 tile_of_a[HEIGHT][PITCH];
    local float8 tile_of_b[WIDTH][PITCH];
    const int x = get_local_id(0);
    const int y = get_local_id(1);
    const int left = get_group_id(0) * WIDTH;
    const int top = get_group_id(1) * HEIGHT;

    const int pitch = padded_k / 8;
    float8 sums = 0.0f;
    for (int start = 0; start < pitch; start += VECTORS) {
        load_tile(tile_of_a, HEIGHT, a, m, pitch, top, start);
        load_tile(tile_of_b, WIDTH, bt, n, pitch, left, start);
        barrier(CLK_LOCAL_MEM_FENCE);

        float8 chunk_sums = 0.0f;
        for (int i = 0; i < VECTORS; ++i) {
            chunk_sums += tile_of_a[y][i] * tile_of_b[x][i];
        }
        sums += chunk_sums;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (top + y < m && left + x < n) c[(top + y) * n + left + x] = sum_of_lanes(sums);
}
