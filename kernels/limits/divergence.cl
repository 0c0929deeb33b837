// Half of the items take one branch and half the other, and both cost the same. Only the pattern
// changes: `run` neighbours go one way, then `run` go the other.
#include "busy.cl"

uint scramble_otherwise(uint x, uint key, uint rounds) {
    for (uint i = 0; i < rounds; ++i) x = (x * 22695477) ^ key;
    return x;
}

kernel void branch(uint run, uint key, uint rounds, global uint* results) {
    const uint item = get_global_id(0);
    if (item / run % 2 == 0) {
        results[item] = scramble(item % STARTS, key, rounds);
    } else {
        results[item] = scramble_otherwise(item % STARTS, key, rounds);
    }
}
