// Each work-item keeps a SIDE x SIDE tile of sums in registers. For each coordinate it loads SIDE
// values of p and SIDE of q and uses every pair, so 16 sums cost 8 loads and not 32.
#define SIDE 4

// Beyond the last point this repeats it. Those sums are never stored, and the loop needs no `if`.
void load_coordinate(float values[SIDE], global const float* points, int count, int k, int first,
                     int i) {
    for (int s = 0; s < SIDE; ++s) values[s] = points[min(first + s, count - 1) * k + i];
}

kernel void distances(int m, int n, int k, global const float* p, global const float* q,
                      global float* d) {
    const int left = get_global_id(0) * SIDE;
    const int top = get_global_id(1) * SIDE;
    if (top >= m || left >= n) return;

    // Loops of a fixed length are unrolled, which lets these arrays live in registers.
    float sums[SIDE][SIDE] = {{0.0f}};
    for (int i = 0; i < k; ++i) {
        float of_p[SIDE];
        float of_q[SIDE];
        load_coordinate(of_p, p, m, k, top, i);
        load_coordinate(of_q, q, n, k, left, i);
        for (int y = 0; y < SIDE; ++y) {
            for (int x = 0; x < SIDE; ++x) {
                const float difference = of_p[y] - of_q[x];
                sums[y][x] += difference * difference;
            }
        }
    }
    for (int y = 0; y < SIDE; ++y) {
        for (int x = 0; x < SIDE; ++x) {
            if (top + y < m && left + x < n) d[(top + y) * n + left + x] = sums[y][x];
        }
    }
}
