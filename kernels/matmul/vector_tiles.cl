// The way of A and B from global to local memory, four floats at a time: fetch() reads an item's
// share of the next tiles into registers, and store_share() writes it to local memory.
// The including file defines SPARE, the unused float4s that end each row of A's tile.

#define TILE_M (HEIGHT * ITEM_M)
#define TILE_N (WIDTH * ITEM_N)
#define ITEMS (WIDTH * HEIGHT)
#define SHARE_OF_A (TILE_M * TILE_K / 4 / ITEMS)
#define SHARE_OF_B (TILE_K * TILE_N / 4 / ITEMS)

// A matrix whose rows the host has padded with zeros to whole float4s.
typedef struct {
    global const float4* vectors;
    int rows;
    int pitch;  // float4s in a row
} Matrix;

// A is stored transposed, so that the values an item needs at one i lie side by side, as B's do.
typedef struct {
    float4 a[TILE_K][TILE_M / 4 + SPARE];
    float4 b[TILE_K][TILE_N / 4];
} Tiles;

// The part of both tiles that one item copies.
typedef struct {
    float4 a[SHARE_OF_A];
    float4 b[SHARE_OF_B];
} Share;

uint item_in_group(void) {
    return get_local_id(1) * WIDTH + get_local_id(0);
}

// The place (x in float4s, y in rows) of this item's j-th vector in a tile `pitch` float4s wide.
int2 place_in_tile(int j, uint pitch) {
    return (int2)(item_in_group() % pitch, item_in_group() / pitch + j * (ITEMS / pitch));
}

// The host sets WHOLE_TILES if no tile overhangs a matrix, and the test then compiles to nothing.
float4 vector_or_zero(Matrix matrix, int2 at) {
    const bool inside = WHOLE_TILES || (at.y < matrix.rows && at.x < matrix.pitch);
    return inside ? matrix.vectors[at.y * matrix.pitch + at.x] : (float4)(0.0f);
}

#ifdef REPEAT_EDGES
// The host defines this if the sum is whole iterations. Only rows of A and columns of B can then
// overhang, and their sums are never stored. So the last one is repeated, which needs no test in
// the loop: the compiler moves min() out of it.
float4 vector_of_a(Matrix a, int2 at) {
    return a.vectors[min(at.y, a.rows - 1) * a.pitch + at.x];
}

float4 vector_of_b(Matrix b, int2 at) {
    return b.vectors[at.y * b.pitch + min(at.x, b.pitch - 1)];
}
#else
#define vector_of_a vector_or_zero
#define vector_of_b vector_or_zero
#endif

// `corner` is that of the group's tile of C, and `start` the first i of the iteration.
void fetch(Share* share, Matrix a, Matrix b, int2 corner, int start) {
#pragma unroll
    for (int j = 0; j < SHARE_OF_A; ++j) {
        share->a[j] = vector_of_a(a, (int2)(start / 4u, corner.y) + place_in_tile(j, TILE_K / 4));
    }
#pragma unroll
    for (int j = 0; j < SHARE_OF_B; ++j) {
        share->b[j] = vector_of_b(b, (int2)(corner.x / 4u, start) + place_in_tile(j, TILE_N / 4));
    }
}

void store_share(local Tiles* tiles, const Share* share) {
#pragma unroll
    for (int j = 0; j < SHARE_OF_A; ++j) {
        const int2 place = place_in_tile(j, TILE_K / 4);
        ((local float*)tiles->a[4 * place.x + 0])[place.y] = share->a[j].s0;
        ((local float*)tiles->a[4 * place.x + 1])[place.y] = share->a[j].s1;
        ((local float*)tiles->a[4 * place.x + 2])[place.y] = share->a[j].s2;
        ((local float*)tiles->a[4 * place.x + 3])[place.y] = share->a[j].s3;
    }
#pragma unroll
    for (int j = 0; j < SHARE_OF_B; ++j) {
        const int2 place = place_in_tile(j, TILE_N / 4);
        tiles->b[place.y][place.x] = share->b[j];
    }
}
