// Each item advances its PER_ITEM values together, a round at a time. The values do not depend on
// each other, so while one waits for its product the others keep the multiplier busy.
#define PER_ITEM 8

uint mix_once(uint x, uint key) {
    return (x ^ key) * 1664525;
}

kernel void stretch(int n, int rounds, uint key, global const uint* in, global uint* out) {
    const int first = get_global_id(0) * PER_ITEM;
    if (first >= n) return;

    // Chains past the end run on zeros, which keeps every test out of the loop that matters.
    uint x[PER_ITEM];
#pragma unroll
    for (int c = 0; c < PER_ITEM; ++c) x[c] = first + c < n ? in[first + c] : 0;

    for (int r = 0; r < rounds; ++r) {
#pragma unroll
        for (int c = 0; c < PER_ITEM; ++c) x[c] = mix_once(x[c], key);
    }

#pragma unroll
    for (int c = 0; c < PER_ITEM; ++c) {
        if (first + c < n) out[first + c] = x[c];
    }
}
