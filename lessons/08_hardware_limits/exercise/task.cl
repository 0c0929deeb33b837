// Exercise 08: out[i] is in[i] after `rounds` calls of mix_once. The host launches one work-item
// for every PER_ITEM values, and rounds up to whole work-groups.
// This kernel is right, but slow. Goal: twice its speed, with the same launch.
#define PER_ITEM 8

uint mix_once(uint x, uint key) {
    return (x ^ key) * 1664525;
}

kernel void stretch(int n, int rounds, uint key, global const uint* in, global uint* out) {
    const int first = get_global_id(0) * PER_ITEM;
    for (int i = first; i < min(first + PER_ITEM, n); ++i) {
        uint x = in[i];
        for (int r = 0; r < rounds; ++r) x = mix_once(x, key);
        out[i] = x;
    }
}
