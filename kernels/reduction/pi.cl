// Pi is the area under 4 / (1 + x^2) from 0 to 1. Cut it into n strips, PER_ITEM to an item, and
// add them in two passes. The terms are computed rather than loaded, so memory is no limit.
#include "block.cl"
#include "finish.cl"

float strip_area(uint i, float width) {
    const float middle = (i + 0.5f) * width;
    return 4.0f * width / (1.0f + middle * middle);
}

kernel void sum(uint n, float width, global float* partial, local float* scratch) {
    float of_item = 0.0f;
    for (uint i = first_in_block(); i < end_of_block(n); i += get_local_size(0)) {
        of_item += strip_area(i, width);
    }

    const float of_group = group_sum(of_item, scratch);
    if (get_local_id(0) == 0) partial[get_group_id(0)] = of_group;
}
