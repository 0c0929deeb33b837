// Every item does the same fixed amount of integer work, which has no short cut. Whatever changes
// the speed is then a matter of how the items are grouped.

uint scramble(uint x, uint key, uint rounds) {
    for (uint i = 0; i < rounds; ++i) x = (x ^ key) * 1664525;
    return x;
}

kernel void busy(uint key, uint rounds, global uint* results) {
    results[get_global_id(0)] = scramble(get_global_id(0) % STARTS, key, rounds);
}
