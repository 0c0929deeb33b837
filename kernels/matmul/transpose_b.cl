// B arrives transposed (n x k), so one item walks along a row of both operands and uses every
// float of each cache line. Neighbouring items, however, now read addresses k floats apart.

kernel void matmul(int m, int n, int k, global const float* a, global const float* bt,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * bt[column * k + i];
    }
    c[row * n + column] = sum;
}
