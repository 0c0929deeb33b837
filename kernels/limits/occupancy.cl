// Each item waits for one load after another, so a compute unit is busy only if it holds many
// items at once. Two things crowd them out, and neither adds to the walk: `table` may be far
// longer than the TABLE_WORDS in use, and each item holds on to KEPT words until the end.
#include "walk.cl"

kernel void walk_crowded(global const uint* next, local uint* table, uint hops,
                         global uint* checksums) {
    uint kept[KEPT];
#pragma unroll
    for (uint i = 0; i < KEPT; ++i) kept[i] = next[get_local_id(0) % 32 + i];

    copy_table(next, table);
    uint checksum = walk(table, get_local_id(0) % 32, hops);

    // Each step needs the walk's result, so the compiler cannot fold the words up beforehand.
#pragma unroll
    for (uint i = 0; i < KEPT; ++i) checksum = (checksum ^ kept[i]) * 31;
    checksums[get_global_id(0)] = checksum;
}
