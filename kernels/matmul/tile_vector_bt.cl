// tile_bt with float8: one load fetches eight floats, and eight sums grow side by side.
// A float8 pointer must be aligned to 32 bytes, which the padding to whole chunks guarantees.

#include "sum_of_lanes.cl"

#define VECTORS (CHUNK / 8)

kernel void matmul(int m, int n, int padded_k, global const float8* a, global const float8* bt,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    const int pitch = padded_k / 8;
    float8 sums = 0.0f;
    for (int start = 0; start < pitch; start += VECTORS) {
        global const float8* chunk_of_a = a + row * pitch + start;
        global const float8* chunk_of_b = bt + column * pitch + start;
        float8 chunk_sums = 0.0f;
        for (int i = 0; i < VECTORS; ++i) {
            chunk_sums += chunk_of_a[i] * chunk_of_b[i];
        }
        sums += chunk_sums;
    }
    c[row * n + column] = sum_of_lanes(sums);
}
