// Every item adds its one element to the same total. That is right, and slow: the items take
// turns at one address, however many of them the device could run at once.
#include "add_atomically.cl"

kernel void sum(uint n, global const float* x, global float* total) {
    const uint i = get_global_id(0);
    if (i < n) add_atomically(total, x[i]);
}
