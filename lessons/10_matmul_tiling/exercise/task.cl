// Exercise 10: C (m x n) = transpose(at) * b, where at is k x m and b is k x n, all row-major.
// Work-groups are 16 x 16, with dimension 0 along n, and may hang over the edges of C.
// Goal: at most a quarter of the naive kernel's global loads.
#define TILE 16

kernel void matmul_at(int m, int n, int k, global const float* at, global const float* b,
                      global float* c) {
    // Your code goes here.
}
