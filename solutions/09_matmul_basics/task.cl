// One work-item computes one element of C. The sizes say where a block ends, and the pitches say
// where its next row starts.
kernel void add_product(int m, int n, int k, global const float* a, int a_pitch,
                        global const float* b, int b_pitch, global float* c, int c_pitch) {
    const int column = get_global_id(0);
    const int row = get_global_id(1);
    if (row >= m || column >= n) return;

    // A private sum stays in a register, so C is read once and written once.
    float sum = 0.0f;
    for (int i = 0; i < k; ++i) sum += a[row * a_pitch + i] * b[i * b_pitch + column];
    c[row * c_pitch + column] += sum;
}
