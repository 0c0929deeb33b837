// TF32 has the range of a float and the 11 significant bits of a half. A first pass rounds the
// operands and packs them in fragment order; then each warp multiplies a 64 x 64 tile.

#define DEPTH 8
#define PARTS 1
#include "warp_tile.cl"

// Left to itself, the tensor core would drop the spare bits instead of rounding.
uint to_tf32(float value) {
    uint bits;
    __asm__("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
    return bits;
}

kernel void pack(int lines, int k, int is_b, global const float* matrix, global uint4* packed) {
    const Operand operand = {matrix, lines, k, is_b};
    const int2 job = job_of_warp(operand, rounds_of(k));
    if (!exists(operand, job)) return;
    const float4 values = gather(operand, job, 0);
    const uint4 words = {to_tf32(values.x), to_tf32(values.y), to_tf32(values.z),
                         to_tf32(values.w)};
    store_words(packed, operand, job, 0, words);
}

void multiply_fragments(float4 sums[4][8], const Fragments* from) {
#pragma unroll
    for (int y = 0; y < 4; ++y) {
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            sums[y][2 * x] = mma_tf32(from->a[y][0], from->b[x][0].lo, sums[y][2 * x]);
            sums[y][2 * x + 1] = mma_tf32(from->a[y][0], from->b[x][0].hi, sums[y][2 * x + 1]);
        }
    }
}

// A tile that overhangs C reads blocks that belong elsewhere, into sums that are never stored.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void matmul(
    int m, int n, int k, global const uint4* restrict a, global const uint4* restrict b,
    global float* restrict c) {
    const int2 corner = corner_of_warp(m, n);
    a += corner.y / 64 * WARP_VECTORS + get_local_id(0) % 32;
    b += corner.x / 64 * WARP_VECTORS + get_local_id(0) % 32;

    float4 sums[4][8] = {{0.0f}};
    for (int round = 0; round < rounds_of(k); ++round) {
        Fragments fragments;
#pragma unroll
        for (int j = 0; j < 4; ++j) {
            fragments.a[j][0] = a[32 * j];
            fragments.b[j][0] = b[32 * j];
        }
        multiply_fragments(sums, &fragments);
        a += round_stride(m);
        b += round_stride(n);
    }
    store_result(sums, m, n, c);
}
