// A work-group is one warp, and computes one 16 x 8 block of C with one tensor-core instruction
// for every 16 terms. Each item picks its fragments straight out of the row-major matrices.

#include "mma.cl"
#include "to_half.cl"

// The halves are only moved, never computed with, so they are read as plain bits.
uint bits_or_zero(global const ushort* matrix, int rows, int columns, int row, int column) {
    const int pitch = (columns + 3) / 4 * 4;
    return row < rows && column < columns ? matrix[row * pitch + column] : 0;
}

uint word_of_a(global const ushort* a, int m, int k, int row, int i) {
    return bits_or_zero(a, m, k, row, i) | bits_or_zero(a, m, k, row, i + 1) << 16;
}

uint word_of_b(global const ushort* b, int k, int n, int i, int column) {
    return bits_or_zero(b, k, n, i, column) | bits_or_zero(b, k, n, i + 1, column) << 16;
}

kernel __attribute__((reqd_work_group_size(32, 1, 1))) void matmul(int m, int n, int k,
                                                                   global const ushort* a,
                                                                   global const ushort* b,
                                                                   global float* c) {
    const int top = get_group_id(1) * 16;
    const int left = get_group_id(0) * 8;
    const int row = top + lane_g();
    const int column = left + lane_g();

    // No early return: the instruction needs all 32 items, as a barrier does.
    float4 sums = 0.0f;
    for (int start = 0; start < k; start += 16) {
        const int i = start + 2 * lane_t();
        const uint4 from_a = {word_of_a(a, m, k, row, i), word_of_a(a, m, k, row + 8, i),
                              word_of_a(a, m, k, row, i + 8), word_of_a(a, m, k, row + 8, i + 8)};
        const uint2 from_b = {word_of_b(b, k, n, i, column), word_of_b(b, k, n, i + 8, column)};
        sums = mma_half(from_a, from_b, sums);
    }
    store_fragment(sums, m, n, c, top, left);
}
