// Exercise 09: C (m x n) += A (m x k) * B (k x n), where each is a block of a wider matrix.
// A row of a block starts `pitch` elements after the row before it.
// Work-groups are 16 x 16, with dimension 0 along n, and may hang over the edges of C.
kernel void add_product(int m, int n, int k, global const float* a, int a_pitch,
                        global const float* b, int b_pitch, global float* c, int c_pitch) {
    // Your code goes here.
}
