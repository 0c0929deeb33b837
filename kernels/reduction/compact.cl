// Keeps the positive elements, in their order, one element an item. Where a kept element goes is
// the number of kept ones before it, which is the prefix sum of flags of 0 and 1.
#include "scan.cl"

kernel void mark(uint n, global const float* x, global uint* flags) {
    const uint i = get_global_id(0);
    if (i < n) flags[i] = x[i] > 0.0f ? 1 : 0;
}

kernel void scatter(uint n, global const float* x, global const uint* flags,
                    global const uint* places, global float* kept, global uint* count) {
    const uint i = get_global_id(0);
    if (i >= n) return;
    if (flags[i]) kept[places[i]] = x[i];
    if (i == n - 1) *count = places[i] + flags[i];
}
