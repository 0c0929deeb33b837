// The yardstick for the sums: each item loads PER_ITEM float4s of its group's block, and the items
// never cooperate. A compiler removes loads whose values go nowhere, so each item stores a
// checksum of the bits it saw, and the host checks that together they saw every element.
#include "block.cl"

kernel void read_all(uint n, global const float* x, global uint* checksums) {
    global const float4* vectors = (global const float4*)x;
    uint4 lanes = 0;
    for (uint i = first_in_block(); i < end_of_block(n / 4); i += get_local_size(0)) {
        lanes += as_uint4(vectors[i]);
    }
    uint checksum = lanes.x + lanes.y + lanes.z + lanes.w;
    if (get_global_id(0) == 0) {
        for (uint i = n / 4 * 4; i < n; ++i) checksum += as_uint(x[i]);
    }
    checksums[get_global_id(0)] = checksum;
}
