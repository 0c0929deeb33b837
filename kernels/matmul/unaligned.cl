// For rows that are not whole float4s. The steps before copy such a matrix first, and this one
// reads it where it lies, a float at a time. Neighbouring items read neighbouring floats, and each
// gathers four that it can store in local memory as one float4.

#include "double_buffer.cl"

// The four columns of B in a float4 lie this far apart, and so do their columns of C.
#define COLUMN_GAP (TILE_N / 4)

// The host sets TILE_FITS unless C is smaller than a tile. Then the last row or column is repeated.
int inside(int index, int size) {
    return TILE_FITS ? index : min(index, size - 1);
}

// The first iteration is the short one: its `start` may be below 0, and those terms are zeros.
// So the loop's own fetches have nothing to test.
__attribute__((always_inline)) void fetch_floats(Share* share, int m, int n, int k,
                                                 global const float* a, global const float* b,
                                                 int2 corner, int start, bool is_first) {
#pragma unroll
    for (int j = 0; j < SHARE_OF_A; ++j) {
        const int2 place = place_in_tile(j, TILE_K);
        float rows[4];
#pragma unroll
        for (int y = 0; y < 4; ++y) {
            const int row = inside(corner.y + 4 * place.y + y, m);
            rows[y] = is_first && start + place.x < 0 ? 0.0f : a[row * k + start + place.x];
        }
        share->a[j] = (float4)(rows[0], rows[1], rows[2], rows[3]);
    }
#pragma unroll
    for (int j = 0; j < SHARE_OF_B; ++j) {
        const int2 place = place_in_tile(j, COLUMN_GAP);
        float columns[4];
#pragma unroll
        for (int x = 0; x < 4; ++x) {
            const int column = inside(corner.x + place.x + x * COLUMN_GAP, n);
            const int i = start + place.y;
            columns[x] = is_first && i < 0 ? 0.0f : b[i * n + column];
        }
        share->b[j] = (float4)(columns[0], columns[1], columns[2], columns[3]);
    }
}

// Unlike store_share(), it finds A's floats already turned.
void store_floats(local Tiles* tiles, const Share* share) {
#pragma unroll
    for (int j = 0; j < SHARE_OF_A; ++j) {
        const int2 place = place_in_tile(j, TILE_K);
        tiles->a[place.x][place.y] = share->a[j];
    }
#pragma unroll
    for (int j = 0; j < SHARE_OF_B; ++j) {
        const int2 place = place_in_tile(j, COLUMN_GAP);
        tiles->b[place.y][place.x] = share->b[j];
    }
}

// The elements before `own` belong to the tiles beside and above this one.
void store_own_part(float sums[ITEM_M][ITEM_N], int m, int n, global float* c, int2 corner,
                    int2 own, int2 place) {
#pragma unroll
    for (int y = 0; y < ITEM_M; ++y) {
        const int row = corner.y + 4 * (place.y + y / 4 * SPACING_Y) + y % 4;
#pragma unroll
        for (int x = 0; x < ITEM_N; ++x) {
            const int column = corner.x + place.x + x / 4 * SPACING_X + x % 4 * COLUMN_GAP;
            const bool is_own = row >= own.y && column >= own.x;
            if (is_own && (TILE_FITS || (row < m && column < n))) c[row * n + column] = sums[y][x];
        }
    }
}

kernel __attribute__((reqd_work_group_size(WIDTH, HEIGHT, 1))) void matmul_unaligned(
    int m, int n, int k, global const float* restrict a, global const float* restrict b,
    global float* restrict c) {
    local Tiles tiles[2];
    // A tile that would overhang C steps back until it fits, so that no load needs a test.
    const int2 own = (int2)(get_group_id(0) * TILE_N, get_group_id(1) * TILE_M);
    const int2 corner = max(min(own, (int2)(n - TILE_N, m - TILE_M)), (int2)(0));
    const int2 place = place_in_patch();
    const int first = k - (k + TILE_K - 1) / TILE_K * TILE_K;

    float sums[ITEM_M][ITEM_N] = {{0.0f}};
    Share share;
    Fragments even, odd;
    fetch_floats(&share, m, n, k, a, b, corner, first, true);
    store_floats(&tiles[0], &share);
    barrier(CLK_LOCAL_MEM_FENCE);
    read_fragments(&even, &tiles[0], 0, place);

    for (int next = first + TILE_K, now = 0; next <= k; next += TILE_K, now = 1 - now) {
        if (next < k) fetch_floats(&share, m, n, k, a, b, corner, next, false);
        multiply_all_but_last(sums, &even, &odd, &tiles[now], place);
        store_floats(&tiles[1 - now], &share);
        barrier(CLK_LOCAL_MEM_FENCE);
        read_fragments(&even, &tiles[1 - now], 0, place);
        multiply_fragments(sums, &odd);
    }
    store_own_part(sums, m, n, c, corner, own, place);
}
