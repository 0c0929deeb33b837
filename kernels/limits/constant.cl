// The same walk through a small table, kept in three places: in the program itself, in a constant
// buffer and in a global one. Neighbouring items start at `distinct` different words, and stay
// that far apart: with 1, all of them read the same word.

// The host's table, written out: two rows of 32 words that point at each other.
constant uint built_in[64] = {32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47,
                              48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63,
                              0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                              16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

uint walk(constant uint* table, uint at, uint hops) {
    uint sum = 0;
    for (uint hop = 0; hop < hops; ++hop) {
        at = table[at];
        sum += at;
    }
    return sum;
}

kernel void walk_program(global const uint* unused, uint distinct, uint hops,
                         global uint* checksums) {
    checksums[get_global_id(0)] = walk(built_in, get_local_id(0) % distinct, hops);
}

kernel void walk_constant(constant uint* table, uint distinct, uint hops, global uint* checksums) {
    checksums[get_global_id(0)] = walk(table, get_local_id(0) % distinct, hops);
}

// A pointer's address space is part of its type, so `walk` cannot serve here.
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
