// The sum is cut into chunks of CHUNK floats, a whole number of cache lines. The host pads the
// rows of A and of the transposed B with zeros, so every chunk is full and starts on a line.
// The inner loop then has a length that the compiler knows, and it can unroll it.

kernel void matmul(int m, int n, int padded_k, global const float* a, global const float* bt,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    float sum = 0.0f;
    for (int start = 0; start < padded_k; start += CHUNK) {
        global const float* chunk_of_a = a + row * padded_k + start;
        global const float* chunk_of_b = bt + column * padded_k + start;
        float chunk_sum = 0.0f;
        for (int i = 0; i < CHUNK; ++i) {
            chunk_sum += chunk_of_a[i] * chunk_of_b[i];
        }
        sum += chunk_sum;
    }
    c[row * n + column] = sum;
}
