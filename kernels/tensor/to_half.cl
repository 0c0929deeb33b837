// Rounds a matrix to half precision, in rows of `pitch` elements that end in zeros.
// Every OpenCL device can store halves with vstore_half, even one that cannot compute with them.

kernel void to_half(int rows, int columns, int pitch, global const float* in, global half* out) {
    const int row = get_global_id(0) / pitch;
    const int column = get_global_id(0) % pitch;
    if (row >= rows) return;
    vstore_half(column < columns ? in[row * columns + column] : 0.0f, row * pitch + column, out);
}
