// The loop of peak.cl around five different operations. Each takes the chain's own value, so no
// part of it can be computed ahead. A division or a square root alone would soon go round in
// circles, and a lost round would not show in the result: an addition keeps them moving.
#include "chains.cl"

enum Operation { ADD, MULTIPLY_ADD, DIVIDE, SQUARE_ROOT, SINE };

// OPERATION is fixed when the program is built, so only one line is left in the machine code.
vector apply(vector x, lane a, lane b) {
    if (OPERATION == ADD) return x + b;
    if (OPERATION == MULTIPLY_ADD) return x * a + b;
    if (OPERATION == DIVIDE) return x + b / x;
    if (OPERATION == SQUARE_ROOT) return x + sqrt(x);
    return sin(x);
}

kernel void repeat(global const vector* seeds, lane a, lane b, uint rounds, global lane* sums) {
    vector chains[CHAINS];
    start_chains(chains, seeds);
    for (uint i = 0; i < rounds; ++i) {
#pragma unroll
        for (int c = 0; c < CHAINS; ++c) chains[c] = apply(chains[c], a, b);
    }
    sums[get_global_id(0)] = sum_of_chains(chains);
}
