// Operands in half precision, sums in float. One instruction covers 16 terms instead of TF32's 8,
// so the operands must arrive twice as fast, and they come through a pipeline.

#define DEPTH 16
#define PARTS 1
#include "halves.cl"
#include "pipeline.cl"

kernel void pack(int lines, int k, int is_b, global const float* matrix, global uint4* packed) {
    const Operand operand = {matrix, lines, k, is_b};
    const int2 job = job_of_warp(operand, rounds_of(k));
    if (!exists(operand, job)) return;
    const uint4 words = pairs_of_halves(gather(operand, job, 0), gather(operand, job, 1));
    store_words(packed, operand, job, 0, words);
}

void multiply_fragments(float4 sums[4][8], const Fragments* from) {
#pragma unroll
    for (int y = 0; y < 4; ++y) {
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            sums[y][2 * x] = mma_half(from->a[y][0], from->b[x][0].lo, sums[y][2 * x]);
            sums[y][2 * x + 1] = mma_half(from->a[y][0], from->b[x][0].hi, sums[y][2 * x + 1]);
        }
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void matmul(
    int m, int n, int k, global const uint4* restrict a, global const uint4* restrict b,
    global float* restrict c) {
    local Stage ring[STAGES] __attribute__((aligned(128)));
    float4 sums[4][8] = {{0.0f}};
    multiply_all_rounds(sums, ring, m, n, k, a, b);
    store_result(sums, m, n, c);
}
