// The same in single precision: half the bytes to move, and twice the elements in a cache line.
// Dimension 0 runs along a row of C, so neighbouring items read neighbouring elements of B.

kernel void matmul(int m, int n, int k, global const float* a, global const float* b,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;  // the range is rounded up to whole work-groups

    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * b[i * n + column];
    }
    c[row * n + column] = sum;
}
