// Nothing but multiply-adds on registers: as many operations a second as the device can do.
// `a` and `b` are arguments and the result is stored, so the compiler can skip none of them.
#include "chains.cl"

kernel void multiply_add(global const vector* seeds, lane a, lane b, uint rounds,
                         global lane* sums) {
    vector chains[CHAINS];
    start_chains(chains, seeds);
    // Counting the rounds takes instructions too, so do it seldom.
#pragma unroll 16
    for (uint i = 0; i < rounds; ++i) {
#pragma unroll
        for (int c = 0; c < CHAINS; ++c) chains[c] = chains[c] * a + b;
    }
    sums[get_global_id(0)] = sum_of_chains(chains);
}
