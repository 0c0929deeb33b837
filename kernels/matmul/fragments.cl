// The way from local memory through registers to C. An item owns blocks of 4 x 4 elements.
// `place` is its first block within the group's tile, and the others follow at a distance of
// SPACING_X and SPACING_Y blocks, which the including file defines.

#include "vector_tiles.cl"

// The values of A and B that an item needs for one i.
typedef struct {
    float a[ITEM_M];
    float b[ITEM_N];
} Fragments;

void unpack(float* floats, float4 vector) {
    floats[0] = vector.s0;
    floats[1] = vector.s1;
    floats[2] = vector.s2;
    floats[3] = vector.s3;
}

void read_fragments(Fragments* fragments, local const Tiles* tiles, int i, int2 place) {
#pragma unroll
    for (int y = 0; y < ITEM_M / 4; ++y) {
        unpack(fragments->a + 4 * y, tiles->a[i][place.y + y * SPACING_Y]);
    }
#pragma unroll
    for (int x = 0; x < ITEM_N / 4; ++x) {
        unpack(fragments->b + 4 * x, tiles->b[i][place.x + x * SPACING_X]);
    }
}

// Columns run alternately down and up, so every multiply-add shares an operand with the last,
// which the GPU then need not read from the register file again.
void multiply_fragments(float sums[ITEM_M][ITEM_N], const Fragments* fragments) {
#pragma unroll
    for (int x = 0; x < ITEM_N; ++x) {
#pragma unroll
        for (int j = 0; j < ITEM_M; ++j) {
            const int y = x % 2 == 0 ? j : ITEM_M - 1 - j;
            sums[y][x] += fragments->a[y] * fragments->b[x];
        }
    }
}

// Single floats on purpose. A float4 store ties four sums to four neighbouring registers, and the
// compiler then cannot place them where the multiply-adds want them.
void store_result(float sums[ITEM_M][ITEM_N], int m, int n, global float* c, int2 corner,
                  int2 place) {
#pragma unroll
    for (int y = 0; y < ITEM_M; ++y) {
        const int row = corner.y + 4 * (place.y + y / 4 * SPACING_Y) + y % 4;
#pragma unroll
        for (int x = 0; x < ITEM_N; ++x) {
            const int column = corner.x + 4 * (place.x + x / 4 * SPACING_X) + x % 4;
            if (WHOLE_TILES || (row < m && column < n)) c[row * n + column] = sums[y][x];
        }
    }
}
