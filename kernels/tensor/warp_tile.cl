// How the packed product is shared out. A warp computes 64 x 64 elements of C from 4 blocks of A
// and 4 of B, so 8 loads feed 32 tensor-core instructions. A group is 2 x 2 warps.

#include "bands.cl"
#include "packing.cl"

#define ITEMS 128
#define WARP_VECTORS (4 * PARTS * 32)  // the uint4s of one operand that a warp needs in a round

typedef struct {
    uint4 a[4][PARTS];
    uint4 b[4][PARTS];
} Fragments;

int2 tile_of_group(int m, int n) {
    return tile_in_bands(get_group_id(0), (n + 127) / 128, (m + 127) / 128, 8);
}

int2 warp_in_group(void) {
    return (int2)(get_local_id(0) / 32 % 2, get_local_id(0) / 64);
}

// In elements of C: x is the column and y the row.
int2 corner_of_warp(int m, int n) {
    return 128 * tile_of_group(m, n) + 64 * warp_in_group();
}

// The uint4s from one round of a packed operand to the next.
int round_stride(int lines) {
    return blocks_of(lines) * PARTS * 32;
}

void store_result(float4 sums[4][8], int m, int n, global float* c) {
    const int2 corner = corner_of_warp(m, n);
#pragma unroll
    for (int y = 0; y < 4; ++y) {
#pragma unroll
        for (int x = 0; x < 8; ++x) {
            store_fragment(sums[y][x], m, n, c, corner.y + 16 * y, corner.x + 8 * x);
        }
    }
}
