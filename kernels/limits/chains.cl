// Each item works on CHAINS vectors, which start from neighbouring seeds and never meet until the
// end. Within a chain an operation waits for the one before; the other chains fill the wait.
#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define LANE double
#else
#define LANE float
#endif
#include "vector.cl"

// Every loop over the chains is unrolled, which lets the compiler keep them in registers.
void start_chains(vector* chains, global const vector* seeds) {
#pragma unroll
    for (int c = 0; c < CHAINS; ++c) chains[c] = seeds[get_global_id(0) % STARTS + c];
}

lane sum_of_chains(const vector* chains) {
    vector sum = 0;
#pragma unroll
    for (int c = 0; c < CHAINS; ++c) sum += chains[c];
    return sum_of_lanes(sum);
}
