// The half product with Hopper's wgmma. Four warps, a warpgroup, issue it together; it reads its
// operands straight from local memory and runs in the background, so no fragment passes through
// registers. Two warpgroups compute 128 x 256 elements of C, while a ninth warp loads. A group does
// one such tile after another, so that the next one's operands arrive while it stores the last.

#define DEPTH 16
#define PARTS 1
#define ROUNDS (STAGES <= 4 ? 4 : 2)  // in a stage; the ring has room for 18
#define BYTES_OF_A (128 * DEPTH * 2)  // in a round
#define BYTES_OF_B (256 * DEPTH * 2)
#define STAGE_BYTES (ROUNDS * (BYTES_OF_A + BYTES_OF_B))
#include "bands.cl"
#include "halves.cl"
#include "packing.cl"
#include "ring.cl"

// The sum is padded with zeros to whole stages.
int padded_rounds(int k) {
    return (rounds_of(k) + 3) / 4 * 4;
}

// A block becomes four squares of 8 x 8 halves, to each of which a lane gives one word. The
// blocks are stored tile by tile, so that a stage lies in one piece.
kernel void pack(int lines, int k, int is_b, global const float* matrix, global uint4* packed) {
    const Operand operand = {matrix, lines, k, is_b};
    const int2 job = job_of_warp(operand, padded_rounds(k));
    if (job.x >= blocks_of(lines) || job.y >= padded_rounds(k)) return;
    const uint4 words = pairs_of_halves(gather(operand, job, 0), gather(operand, job, 1));
    const int blocks = is_b ? 16 : 8;  // in a tile
    const size_t round = (size_t)(job.x / blocks) * padded_rounds(k) + job.y;
    global uint* to = (global uint*)(packed + 32 * (round * blocks + job.x % blocks));
    const int lane = get_local_id(0) % 32;
    to[lane] = words.x;
    to[lane + 32] = words.z;
    to[lane + 64] = words.y;
    to[lane + 96] = words.w;
}

void load_tile(uint ring, uint first_turn, int stages, global const uint4* a,
               global const uint4* b) {
    for (uint turn = first_turn; turn < first_turn + stages; ++turn) {
        const uint stage = claim_stage(ring, turn);
        const uint full = full_barrier(ring, turn);
        start_bulk_copy(stage, a, ROUNDS * BYTES_OF_A, full);
        start_bulk_copy(stage + ROUNDS * BYTES_OF_A, b, ROUNDS * BYTES_OF_B, full);
        a += ROUNDS * BYTES_OF_A / 16;
        b += ROUNDS * BYTES_OF_B / 16;
    }
}

#define ALL_SUMS SIXTY_FOUR_OF(sums), SIXTY_FOUR_OF(sums + 64)

// Starts sums += A B, or sums = A B, for 64 x 16 halves of A and 16 x 256 of B. Each item holds 128
// of the sums.
void start_product(float* sums, uint tile_of_a, uint tile_of_b, uint adds) {
    __asm__ volatile(
        HOPPER_ONLY "{ .reg .pred adds; setp.ne.b32 adds, %130, 0; "
                    "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {" OPERANDS_0_TO_63
                    ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76"
                    ", %77, %78, %79, %80, %81, %82, %83, %84, %85, %86, %87, %88, %89"
                    ", %90, %91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102"
                    ", %103, %104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115"
                    ", %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
                    "}, %128, %129, adds, 1, 1, 0, 0; }"
        : ALL_SUMS
        : "l"(descriptor(tile_of_a)), "l"(descriptor(tile_of_b)), "r"(adds)
        : "memory");
}

// One stage's products are started before those of the stage before are waited for.
void multiply_tile(float* sums, uint ring, uint first_turn, int stages) {
    const uint own_rows = get_local_id(0) / 128 * (BYTES_OF_A / 2);
#pragma unroll 1
    for (uint turn = first_turn; turn < first_turn + stages; ++turn) {
        const uint stage = wait_for_stage(ring, turn);
        __asm__ volatile(OPEN_BATCH:ALL_SUMS : : "memory");
#pragma unroll
        for (int round = 0; round < ROUNDS; ++round) {
            const uint tile_of_a = stage + round * BYTES_OF_A + own_rows;
            const uint tile_of_b = stage + ROUNDS * BYTES_OF_A + round * BYTES_OF_B;
            start_product(sums, tile_of_a, tile_of_b, round > 0 || turn > first_turn);
        }
        __asm__ volatile(CLOSE_BATCH ::: "memory");
        __asm__ volatile(WAIT_FOR_EARLIER_BATCHES:ALL_SUMS : : "memory");
        if (turn > first_turn) release_stage(ring, turn - 1);
    }
    __asm__ volatile(WAIT_FOR_ALL_BATCHES:ALL_SUMS : : "memory");
    release_stage(ring, first_turn + stages - 1);
}

// Each warp holds 16 rows, laid out as 32 of mma.cl's fragments.
void store_tile(const float* sums, int m, int n, global float* c, int2 corner) {
    const int top = corner.y + get_local_id(0) / 32 * 16;
#pragma unroll
    for (int x = 0; x < 32; ++x) {
        const float4 fragment = {sums[4 * x], sums[4 * x + 1], sums[4 * x + 2], sums[4 * x + 3]};
        store_fragment(fragment, m, n, c, top, corner.x + 8 * x);
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void matmul(
    int m, int n, int k, global const uint4* restrict a, global const uint4* restrict b,
    global float* restrict c) {
    const int across = (n + 255) / 256;
    const int down = (m + 127) / 128;
    const int stages = padded_rounds(k) / ROUNDS;
    const size_t line_length = 2 * padded_rounds(k);  // in uint4s
    const uint ring = create_ring();

    float sums[128] = {0.0f};
    uint turn = 0;
#pragma unroll 1
    for (int tile = get_group_id(0); tile < across * down; tile += get_num_groups(0)) {
        const int2 corner = tile_in_bands(tile, across, down, 16) * (int2)(256, 128);
        if (get_local_id(0) == MULTIPLYING_ITEMS) {
            load_tile(ring, turn, stages, a + corner.y * line_length, b + corner.x * line_length);
        } else if (get_local_id(0) < MULTIPLYING_ITEMS) {
            multiply_tile(sums, ring, turn, stages);
            store_tile(sums, m, n, c, corner);
        }
        turn += stages;
    }
}
