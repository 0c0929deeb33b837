// A ring of STAGES buffers in local memory, each of STAGE_BYTES, between one warp that fills them
// and eight that multiply. Each stage has two arrival barriers, "full" and "empty", so no warp
// waits for the whole group. A `turn` counts the stages that have gone through the ring.

#include "hopper.cl"

#define MULTIPLYING_ITEMS 256

uint stage_of(uint ring, uint turn) {
    return ring + turn % STAGES * STAGE_BYTES;
}

uint full_barrier(uint ring, uint turn) {
    return ring + STAGES * STAGE_BYTES + turn % STAGES * 16;
}

uint empty_barrier(uint ring, uint turn) {
    return full_barrier(ring, turn) + 8;
}

// The ring is larger than the 48 KiB that OpenCL allows, so it too is declared in PTX.
uint create_ring(void) {
    uint ring;
    __asm__ volatile(HOPPER_ONLY ".shared .align 128 .b8 ring[%1]; mov.u32 %0, ring;"
                     : "=r"(ring)
                     : "n"(STAGES * (STAGE_BYTES + 16)));
    for (uint turn = 0; get_local_id(0) == 0 && turn < STAGES; ++turn) {
        init_arrival(full_barrier(ring, turn), 1);
        init_arrival(empty_barrier(ring, turn), MULTIPLYING_ITEMS / 32);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return ring;
}

// For the loader. The stage counts as full once STAGE_BYTES have been copied into it.
uint claim_stage(uint ring, uint turn) {
    if (turn >= STAGES) wait_for_arrival(empty_barrier(ring, turn), turn / STAGES - 1);
    expect_bytes(full_barrier(ring, turn), STAGE_BYTES);
    return stage_of(ring, turn);
}

uint wait_for_stage(uint ring, uint turn) {
    wait_for_arrival(full_barrier(ring, turn), turn / STAGES);
    return stage_of(ring, turn);
}

void release_stage(uint ring, uint turn) {
    if (get_local_id(0) % 32 == 0) arrive(empty_barrier(ring, turn));
}
