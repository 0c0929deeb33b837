// A arrives transposed (k x m), so at each i the items of a group read neighbouring addresses
// in both operands. One item on its own, however, now jumps a whole row in both.

kernel void matmul(int m, int n, int k, global const float* at, global const float* b,
                   global float* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += at[i * m + row] * b[i * n + column];
    }
    c[row * n + column] = sum;
}
