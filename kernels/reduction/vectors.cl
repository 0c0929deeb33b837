// Two passes, with each item loading PER_ITEM float4s rather than floats. That keeps four times
// as many bytes on their way from memory, and gives the item four independent sums.
#include "block.cl"
#include "finish.cl"

kernel void sum(uint n, global const float* x, global float* partial, local float* scratch) {
    global const float4* vectors = (global const float4*)x;  // a buffer's start is aligned
    float4 lanes = 0.0f;
    for (uint i = first_in_block(); i < end_of_block(n / 4); i += get_local_size(0)) {
        lanes += vectors[i];
    }
    float of_item = (lanes.x + lanes.y) + (lanes.z + lanes.w);
    if (get_global_id(0) == 0) {
        for (uint i = n / 4 * 4; i < n; ++i) of_item += x[i];  // up to three are left over
    }

    const float of_group = group_sum(of_item, scratch);
    if (get_local_id(0) == 0) partial[get_group_id(0)] = of_group;
}
