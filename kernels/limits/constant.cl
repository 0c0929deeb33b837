// The same walk through a small table, in constant and in global memory. Neighbouring items start
// at `distinct` different words, and stay that far apart: with 1, all of them read the same word.

kernel void walk_constant(constant uint* table, uint distinct, uint hops, global uint* checksums) {
    uint at = get_local_id(0) % distinct;
    uint sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = table[at];
        sum += at;
    }
    checksums[get_global_id(0)] = sum;
}

kernel void walk_global(global const uint* table, uint distinct, uint hops,
                        global uint* checksums) {
    uint at = get_local_id(0) % distinct;
    uint sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = table[at];
        sum += at;
    }
    checksums[get_global_id(0)] = sum;
}
