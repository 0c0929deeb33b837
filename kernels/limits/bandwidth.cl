// Reads as fast as the device can. The working set is cut into PARTS parts of `length` vectors,
// which are read side by side, and over and over: the bytes read stay the same as the working set
// shrinks, and only the place that they come from changes.
// Each work-group takes one block, and neighbouring items read neighbouring vectors. No load
// depends on another, so many are under way at once.
#define LANE uint
#include "number.cl"
#include "vector.cl"

kernel void read_stream(global const vector* data, uint length, uint steps,
                        global uint* checksums) {
    const uint items = get_local_size(0);
    const uint first = get_group_id(0) * items * steps + get_local_id(0);
    vector sum = 0;
    for (uint i = 0; i < steps; ++i) {
        const uint at = (first + i * items) & (length - 1);  // wraps round: length is 2^n
#pragma unroll
        for (uint part = 0; part < PARTS; ++part) sum += data[part * length + at];
    }
    checksums[get_global_id(0)] = sum_of_lanes(sum);
}
