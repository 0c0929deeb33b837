// The items in one column of a work-group all read the same column of B, so together they copy
// it to local memory once. That takes k floats for each column of the group, however large k is.

kernel void matmul(int m, int n, int k, global const float* a, global const float* b,
                   global float* c, local float* columns_of_b) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    const int x = get_local_id(0);
    const int width = get_local_size(0);

    // Items below the last row of C still help to copy, and must reach the barrier.
    if (column < n) {
        for (int i = get_local_id(1); i < k; i += get_local_size(1)) {
            columns_of_b[i * width + x] = b[i * n + column];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (row >= m || column >= n) return;

    float sum = 0.0f;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * columns_of_b[i * width + x];
    }
    c[row * n + column] = sum;
}
