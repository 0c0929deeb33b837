// Each group stores the sum of its block in a place of its own, and a second launch adds those up.
// With no atomics the order of the additions is fixed, so every run gives the same bits.
#include "block.cl"
#include "finish.cl"

kernel void sum(uint n, global const float* x, global float* partial, local float* scratch) {
    float of_item = 0.0f;
    for (uint i = first_in_block(); i < end_of_block(n); i += get_local_size(0)) of_item += x[i];

    const float of_group = group_sum(of_item, scratch);
    if (get_local_id(0) == 0) partial[get_group_id(0)] = of_group;
}
