// Neighbouring items read words of local memory that lie `stride` apart. Every hop moves all of
// them on by the same distance, so the banks that collide in the first hop collide in each one.
#include "walk.cl"

kernel void walk_banks(global const uint* next, uint stride, uint hops, global uint* checksums) {
    local uint table[TABLE_WORDS];
    copy_table(next, table);
    checksums[get_global_id(0)] = walk(table, get_local_id(0) * stride % TABLE_WORDS, hops);
}
