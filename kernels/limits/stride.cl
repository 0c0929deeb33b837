// Reads every `stride`-th word of a buffer that is too large for the caches. Memory moves whole
// lines, so the words in between make the journey too, and are thrown away.
// Each work-group takes one block, and neighbouring items read words `stride` apart.
#include "number.cl"

kernel void read_strided(global const uint* words, uint stride, uint steps,
                         global uint* checksums) {
    const uint items = get_local_size(0);
    const uint first = get_group_id(0) * items * steps + get_local_id(0);
    uint sum = 0;
#pragma unroll 8
    for (uint i = 0; i < steps; ++i) sum += words[(first + i * items) * stride];
    checksums[get_global_id(0)] = sum;
}
