// Each item asks for its row of A to be brought into the cache before the loop needs it.
// prefetch is only a hint: it cannot change the result, and a driver may ignore it.

kernel void matmul(int m, int n, int k, global const float* a, global const float* b,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    prefetch(a + row * k, k);

    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * b[i * n + column];
    }
    c[row * n + column] = sum;
}
