// One work-item computes one element of C: the dot product of a row of A and a column of B.
// Dimension 0 runs along a row of C, so neighbouring items read neighbouring elements of B.

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void matmul(int m, int n, int k, global const double* a, global const double* b,
                   global double* c) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;  // the range is rounded up to whole work-groups

    double sum = 0.0;
    for (int i = 0; i < k; ++i) {
        sum += a[row * k + i] * b[i * n + column];
    }
    c[row * n + column] = sum;
}
