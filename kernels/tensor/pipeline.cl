// Keeps the tensor cores fed. A ring of STAGES buffers in local memory holds the current round and
// the next ones, which are still arriving: cp.async copies from global to local memory in the
// background, without passing through registers.
// The including file defines multiply_fragments().

#include "warp_tile.cl"

#define GROUP_VECTORS (2 * WARP_VECTORS)

typedef struct {
    uint4 a[GROUP_VECTORS];
    uint4 b[GROUP_VECTORS];
} Stage;

// Where this item's share of the next round comes from.
typedef struct {
    global const uint4* a;
    global const uint4* b;
    int stride_a;
    int stride_b;
    int rounds_left;
} Source;

void multiply_fragments(float4 sums[4][8], const Fragments* from);

void start_copy(local uint4* to, global const uint4* from) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((uint)(size_t)to), "l"(from)
                     : "memory");
}

// Past the last round it commits an empty batch, which keeps wait_for_round()'s count right.
void request_round(local Stage* stage, Source* source) {
    if (source->rounds_left-- > 0) {
#pragma unroll
        for (int j = 0; j < GROUP_VECTORS; j += ITEMS) {
            start_copy(stage->a + get_local_id(0) + j, source->a + j);
            start_copy(stage->b + get_local_id(0) + j, source->b + j);
        }
    }
    __asm__ volatile("cp.async.commit_group;" ::: "memory");
    source->a += source->stride_a;
    source->b += source->stride_b;
}

// An item can only wait for its own copies. The barrier extends that to everybody's, and also
// shows that all have finished reading the stage before.
void wait_for_round(void) {
    __asm__ volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
    barrier(CLK_LOCAL_MEM_FENCE);
}

void read_fragments(Fragments* fragments, local const Stage* stage) {
    const int2 first = warp_in_group() * WARP_VECTORS + (int)(get_local_id(0) % 32);
#pragma unroll
    for (int j = 0; j < 4 * PARTS; ++j) {
        fragments->a[j / PARTS][j % PARTS] = stage->a[first.y + 32 * j];
        fragments->b[j / PARTS][j % PARTS] = stage->b[first.x + 32 * j];
    }
}

void multiply_all_rounds(float4 sums[4][8], local Stage* ring, int m, int n, int k,
                         global const uint4* a, global const uint4* b) {
    const int2 first = tile_of_group(m, n) * GROUP_VECTORS + (int)get_local_id(0);
    Source source = {a + first.y, b + first.x, round_stride(m), round_stride(n), rounds_of(k)};
    for (int stage = 0; stage < STAGES - 1; ++stage) request_round(ring + stage, &source);

    int current = 0;
    int vacant = STAGES - 1;
#pragma unroll 1
    for (int round = 0; round < rounds_of(k); ++round) {
        wait_for_round();
        Fragments fragments;
        read_fragments(&fragments, ring + current);
        request_round(ring + vacant, &source);
        multiply_fragments(sums, &fragments);
        vacant = current;
        current = current == STAGES - 1 ? 0 : current + 1;
    }
}
