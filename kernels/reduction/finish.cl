// The second pass of a sum: a single work-group adds up what the groups of the first pass left.
#include "group_sum.cl"

kernel void finish(uint n, global const float* partial, global float* total, local float* scratch) {
    float of_item = 0.0f;
    for (uint i = get_local_id(0); i < n; i += get_local_size(0)) of_item += partial[i];

    const float of_group = group_sum(of_item, scratch);
    if (get_local_id(0) == 0) *total = of_group;
}
