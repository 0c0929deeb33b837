// split_half's three products on wgmma. Two warpgroups compute a tile of 128 x 128 elements of C,
// while a ninth warp loads. A tensor core truncates its sums, so a warpgroup starts from zero for
// each stage of 64 terms, and adds the result to its float sums. Meanwhile the other multiplies.
// The passes are balance.cl, split_packing.cl, matmul, and guard.cl.

#define ROUNDS 4                   // of 16 terms, in a stage
#define PART_BYTES (128 * 16 * 2)  // the high or the low halves of one round of one operand
#define OPERAND_BYTES (ROUNDS * 2 * PART_BYTES)
#define STAGE_BYTES (2 * OPERAND_BYTES)
#define STAGES 3
#include "bands.cl"
#include "lines.cl"
#include "mma.cl"
#include "ring.cl"

#define ITEMS (MULTIPLYING_ITEMS + 32)

enum { HIGH, LOW };

// A stage of a tile lies in one piece, so it takes one copy for each operand.
void load_tile(uint ring, int stages, global const uint4* a, global const uint4* b) {
    for (int turn = 0; turn < stages; ++turn) {
        const uint stage = claim_stage(ring, turn);
        const uint full = full_barrier(ring, turn);
        const int offset = turn * (OPERAND_BYTES / 16);
        start_bulk_copy(stage, a + offset, OPERAND_BYTES, full);
        start_bulk_copy(stage + OPERAND_BYTES, b + offset, OPERAND_BYTES, full);
    }
}

// Starts partial += A B, or partial = A B, for 64 x 16 halves of A and 16 x 128 of B.
void start_product(float* partial, uint stage, int round, int part_of_a, int part_of_b, uint adds) {
    const uint own_rows = get_local_id(0) / 128 * (PART_BYTES / 2);
    const uint tile_of_a = stage + (2 * round + part_of_a) * PART_BYTES + own_rows;
    const uint tile_of_b = stage + (2 * round + part_of_b) * PART_BYTES + OPERAND_BYTES;
    __asm__ volatile(HOPPER_ONLY "{ .reg .pred adds; setp.ne.b32 adds, %66, 0; "
                                 "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 "
                                 "{" OPERANDS_0_TO_63 "}, %64, %65, adds, 1, 1, 0, 0; }"
                     : SIXTY_FOUR_OF(partial)
                     : "l"(descriptor(tile_of_a)), "l"(descriptor(tile_of_b)), "r"(adds)
                     : "memory");
}

// The small terms come first, while the sum is still small enough to keep their last bits.
void multiply_stage(float* partial, uint stage) {
    __asm__ volatile(OPEN_BATCH : SIXTY_FOUR_OF(partial) : : "memory");
#pragma unroll
    for (int round = 0; round < ROUNDS; ++round) {
        start_product(partial, stage, round, LOW, HIGH, round > 0);
        start_product(partial, stage, round, HIGH, LOW, true);
    }
#pragma unroll
    for (int round = 0; round < ROUNDS; ++round) {
        start_product(partial, stage, round, HIGH, HIGH, true);
    }
    __asm__ volatile(CLOSE_BATCH ::: "memory");
    __asm__ volatile(WAIT_FOR_ALL_BATCHES : SIXTY_FOUR_OF(partial) : : "memory");
}

// Leaves the last stage's sums in `partial`.
void multiply_tile(float* sums, float* partial, uint ring, int stages) {
#pragma unroll 1
    for (int turn = 0; turn < stages; ++turn) {
        multiply_stage(partial, wait_for_stage(ring, turn));
        release_stage(ring, turn);
#pragma unroll
        for (int j = 0; j < 64; ++j) sums[j] += partial[j];
    }
}

// ldexp, in a third of the instructions, for the exponents that two lines' shifts can add up to.
float times_power_of_two(float value, int exponent) {
    const int first = exponent >> 1;
    return value * as_float((127 + first) << 23) * as_float((127 + exponent - first) << 23);
}

// Undoes the scaling of one sum, and sets `needs_check` unless it is sure to be accurate. Its sum
// of |a b| is at least as large as the sum itself, and as any part of it.
float unscaled(float sum, float part, Line row, Line column, int k, bool* needs_check) {
    const bool is_too_small = fmax(fabs(sum), fabs(part)) < safe_size(row, column, k);
    *needs_check |= is_too_small || !are_finite(row, column);
    return times_power_of_two(sum, -shift_of(row.largest) - shift_of(column.largest));
}

// A warp holds 16 rows, laid out as 16 of mma.cl's fragments. guard.cl has a flag for each 64 x 64
// elements of C. Setting it here, with the sums at hand, spares the guard from reading all of C.
void store_tile(const float* sums, const float* partial, int m, int n, int k, global float* c,
                int2 corner, local const Line* rows, local const Line* columns,
                global int* is_flagged) {
    const int first_row = get_local_id(0) / 32 * 16;
    const int top = corner.y + first_row;
    const Line upper = rows[first_row + lane_g()];
    const Line lower = rows[first_row + lane_g() + 8];
    bool needs_check[2] = {false, false};
#pragma unroll
    for (int x = 0; x < 16; ++x) {
        const Line even = columns[8 * x + 2 * lane_t()];
        const Line odd = columns[8 * x + 2 * lane_t() + 1];
        bool* check = &needs_check[x / 8];
        float4 fragment;
        fragment.x = unscaled(sums[4 * x], partial[4 * x], upper, even, k, check);
        fragment.y = unscaled(sums[4 * x + 1], partial[4 * x + 1], upper, odd, k, check);
        fragment.z = unscaled(sums[4 * x + 2], partial[4 * x + 2], lower, even, k, check);
        fragment.w = unscaled(sums[4 * x + 3], partial[4 * x + 3], lower, odd, k, check);
        store_fragment(fragment, m, n, c, top, corner.x + 8 * x);
    }
#pragma unroll
    for (int x = 0; x < 2; ++x) {
        const int left = corner.x + 64 * x;
        if (needs_check[x] && top < m && left < n) {
            atomic_or(&is_flagged[top / 64 * ((n + 63) / 64) + left / 64], 1);
        }
    }
}

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void matmul(
    int m, int n, int k, global const uint4* restrict a, global const uint4* restrict b,
    global float* restrict c, global const Line* restrict rows_of_a,
    global const Line* restrict columns_of_b, global int* restrict is_flagged) {
    const int2 tile = tile_in_bands(get_group_id(0), (n + 127) / 128, (m + 127) / 128, 8);
    const int stages = (k + 63) / 64;
    a += (size_t)tile.y * stages * (OPERAND_BYTES / 16);
    b += (size_t)tile.x * stages * (OPERAND_BYTES / 16);

    // Read from global memory at the end, these would keep the tensor cores waiting.
    local Line rows[128], columns[128];
    if (get_local_id(0) < 128) {
        rows[get_local_id(0)] = rows_of_a[128 * tile.y + get_local_id(0)];
        columns[get_local_id(0)] = columns_of_b[128 * tile.x + get_local_id(0)];
    }
    const uint ring = create_ring();  // which ends in a barrier

    if (get_local_id(0) == MULTIPLYING_ITEMS) {
        load_tile(ring, stages, a, b);
    } else if (get_local_id(0) < MULTIPLYING_ITEMS) {
        float sums[64] = {0.0f};
        float partial[64] = {0.0f};
        multiply_tile(sums, partial, ring, stages);
        store_tile(sums, partial, m, n, k, c, tile * 128, rows, columns, is_flagged);
    }
}
