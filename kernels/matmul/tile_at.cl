// The same chunks with A transposed instead of B. A chunk is now CHUNK rows of each operand, and
// it is neighbouring items, not one item's loop, that run along a cache line.

kernel void matmul(int m, int n, int padded_k, global const float* at, global const float* b,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    float sum = 0.0f;
    for (int start = 0; start < padded_k; start += CHUNK) {
        global const float* chunk_of_a = at + start * m + row;
        global const float* chunk_of_b = b + start * n + column;
        float chunk_sum = 0.0f;
        for (int i = 0; i < CHUNK; ++i) {
            chunk_sum += chunk_of_a[i * m] * chunk_of_b[i * n];
        }
        sum += chunk_sum;
    }
    c[row * n + column] = sum;
}
