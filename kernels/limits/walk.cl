// A walk through a table in local memory, whose every word holds the place of the next.

void copy_table(global const uint* from, local uint* table) {
    for (uint i = get_local_id(0); i < TABLE_WORDS; i += get_local_size(0)) table[i] = from[i];
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Returns the sum of the places that it visits.
uint walk(local const uint* table, uint at, uint hops) {
    uint sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = table[at];
        sum += at;
    }
    return sum;
}
