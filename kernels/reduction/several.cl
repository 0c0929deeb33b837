// Each item first adds PER_ITEM elements of its group's block in a private variable, which needs
// no barrier. One tree and one atomic addition then serve PER_ITEM times as many elements.
#include "add_atomically.cl"
#include "block.cl"
#include "group_sum.cl"

kernel void sum(uint n, global const float* x, global float* total, local float* scratch) {
    float of_item = 0.0f;
    for (uint i = first_in_block(); i < end_of_block(n); i += get_local_size(0)) of_item += x[i];

    const float of_group = group_sum(of_item, scratch);
    if (get_local_id(0) == 0) add_atomically(total, of_group);
}
