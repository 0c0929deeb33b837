// The half product with Hopper's wgmma. Four warps, a warpgroup, issue it together; it reads its
// operands straight from local memory and runs in the background, so no fragment passes through
// registers. Two warpgroups compute 128 x 256 elements of C, while a third loads. A group does
// one such tile after another, and stores each while it multiplies the next.

#define DEPTH 16
#define PARTS 1
#define ROUNDS (STAGES <= 4 ? 4 : 2)  // in a stage; the ring has room for 16
#define BYTES_OF_A (128 * DEPTH * 2)  // in a round
#define BYTES_OF_B (256 * DEPTH * 2)
#define STAGE_BYTES (ROUNDS * (BYTES_OF_A + BYTES_OF_B))
#include "backlog.cl"
#include "bands.cl"
#include "halves.cl"
#include "packing.cl"
#include "ring.cl"

// The sum is padded with zeros to whole stages.
int padded_rounds(int k) {
    return (rounds_of(k) + 3) / 4 * 4;
}

// Like gather(), but with the 16 columns of a block of B shuffled. wgmma gives an item the sums of
// the places 2t, 2t + 1, 2t + 8 and 2t + 9. These get four neighbouring columns, for one store.
float4 gather_shuffled(Operand operand, int2 job, int next) {
    if (!operand.is_b) return gather(operand, job, next);
    return gather_lines(operand, job, next, lane_g() / 2 * 4 + lane_g() % 2, 2);
}

// A block becomes four squares of 8 x 8 halves, to each of which a lane gives one word. The
// blocks are stored tile by tile, so that a stage lies in one piece.
kernel void pack(int lines, int k, int is_b, global const float* matrix, global uint4* packed) {
    const Operand operand = {matrix, lines, k, is_b};
    const int2 job = job_of_warp(operand, padded_rounds(k));
    if (job.x >= blocks_of(lines) || job.y >= padded_rounds(k)) return;
    const uint4 words =
        pairs_of_halves(gather_shuffled(operand, job, 0), gather_shuffled(operand, job, 1));
    const int blocks = is_b ? 16 : 8;  // in a tile
    const size_t round = (size_t)(job.x / blocks) * padded_rounds(k) + job.y;
    global uint* to = (global uint*)(packed + 32 * (round * blocks + job.x % blocks));
    const int lane = get_local_id(0) % 32;
    to[lane] = words.x;
    to[lane + 32] = words.z;
    to[lane + 64] = words.y;
    to[lane + 96] = words.w;
}

// Every second tile goes through the sum backwards. It then begins with the part of A that the last
// one ended with, which is still in the level-2 cache.
void load_tile(uint ring, uint first_turn, int stages, global const uint4* a,
               global const uint4* b) {
    const bool is_backwards = first_turn / stages % 2 == 1;
#pragma unroll 1
    for (int i = 0; i < stages; ++i) {
        const uint stage = claim_stage(ring, first_turn + i);
        const uint full = full_barrier(ring, first_turn + i);
        const int round = ROUNDS * (is_backwards ? stages - 1 - i : i);
        start_bulk_copy(stage, a + round * (BYTES_OF_A / 16), ROUNDS * BYTES_OF_A, full);
        start_bulk_copy(stage + ROUNDS * BYTES_OF_A, b + round * (BYTES_OF_B / 16),
                        ROUNDS * BYTES_OF_B, full);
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

// One stage's products are started before those of the stage before are waited for. The stores of
// the tile before are spread evenly over the stages, since a burst of them would hold up the loads.
__attribute__((always_inline)) void multiply_tile(float* sums, uint ring, uint first_turn,
                                                  int stages, Backlog* backlog, Result c) {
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
        work_off(backlog, first_turn + stages - 1 - turn, stages, c);
    }
    __asm__ volatile(WAIT_FOR_ALL_BATCHES:ALL_SUMS : : "memory");
    release_stage(ring, first_turn + stages - 1);
}

int count_tiles(int m, int n) {
    return (n + 255) / 256 * ((m + 127) / 128);
}

int2 corner_of_tile(int tile, int m, int n) {
    return tile_in_bands(tile, (n + 255) / 256, (m + 127) / 128, 16) * (int2)(256, 128);
}

// Every item starts with 168 registers. The loading warpgroup, in which only one item works, gives
// up most of its own with setmaxnreg. That makes room for the backlog of the other two.
kernel __attribute__((reqd_work_group_size(MULTIPLYING_ITEMS + 128, 1, 1))) void matmul(
    int m, int n, int k, global const uint4* restrict a, global const uint4* restrict b,
    global float* restrict c) {
    local float4 shelf[2 * ON_SHELF * MULTIPLYING_ITEMS];
    const int stages = padded_rounds(k) / ROUNDS;
    const uint ring = create_ring();
    uint turn = 0;

    if (get_local_id(0) >= MULTIPLYING_ITEMS) {
        __asm__ volatile(HOPPER_ONLY "setmaxnreg.dec.sync.aligned.u32 24;");
        if (get_local_id(0) > MULTIPLYING_ITEMS) return;
        const size_t line_length = 2 * padded_rounds(k);  // in uint4s
#pragma unroll 1
        for (int tile = get_group_id(0); tile < count_tiles(m, n); tile += get_num_groups(0)) {
            const int2 corner = corner_of_tile(tile, m, n);
            load_tile(ring, turn, stages, a + corner.y * line_length, b + corner.x * line_length);
            turn += stages;
        }
    } else {
        __asm__ volatile(HOPPER_ONLY "setmaxnreg.inc.sync.aligned.u32 240;");
        const Result result = {c, m, n};
        Backlog backlog = {.shelf = shelf + get_local_id(0)};
        float sums[128] = {0.0f};
#pragma unroll 1
        for (int tile = get_group_id(0); tile < count_tiles(m, n); tile += get_num_groups(0)) {
            multiply_tile(sums, ring, turn, stages, &backlog, result);
            set_aside(&backlog, sums, corner_of_tile(tile, m, n), result);
            turn += stages;
        }
        work_off(&backlog, 0, 1, result);
    }
}
