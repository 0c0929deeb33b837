// A half reaches only from 6e-8 to 65504. So each row of A and each column of B is scaled by the
// power of two, an exact operation, that brings its largest element just below 2^15.

#include "packing.cl"

#define ROUNDS_PER_WARP 16

// Without their signs, the bits of floats compare as integers, with NaN above infinity above all.
uint4 magnitude_bits(float4 values) {
    return as_uint4(values) & 0x7FFFFFFF;
}

bool stands_for_finite(uint largest) {
    return largest < 0x7F800000;
}

// `largest` has an entry for each line of each block, and starts as zeros.
kernel void find_largest(int lines, int k, int is_b, global const float* matrix,
                         global uint* largest) {
    const Operand operand = {matrix, lines, k, is_b};
    const int batches = (rounds_of(k) + ROUNDS_PER_WARP - 1) / ROUNDS_PER_WARP;
    const int2 first = job_of_warp(operand, batches) * (int2)(1, ROUNDS_PER_WARP);
    if (!exists(operand, first)) return;

    uint4 most = 0;
#pragma unroll 4
    for (int round = 0; round < ROUNDS_PER_WARP; ++round) {
        const int2 job = first + (int2)(0, round);
        most = max(most, magnitude_bits(gather(operand, job, 0)));
        most = max(most, magnitude_bits(gather(operand, job, 1)));
    }
    atomic_max(largest + 16 * first.x + lane_g(), max(most.x, most.z));
    atomic_max(largest + 16 * first.x + lane_g() + 8, max(most.y, most.w));
}

// The line is multiplied by 2 to this power.
int shift_of(global const uint* largest, int lines, int line) {
    const int exponent = (int)(largest[min(line, lines - 1)] >> 23) - 127;
    return 14 - exponent;
}

// An infinity has no low half: infinity - infinity is NaN. Lines that hold an infinity or a NaN are
// therefore done again in plain floats. Group g looks at row g of C, or at column g - m.
kernel void redo_special_lines(int m, int n, int k, global const float* a, global const float* b,
                               global const uint* largest_of_a, global const uint* largest_of_b,
                               global float* c) {
    const bool is_row = get_group_id(0) < m;
    const int line = is_row ? get_group_id(0) : get_group_id(0) - m;
    if (stands_for_finite(is_row ? largest_of_a[line] : largest_of_b[line])) return;

    for (int j = get_local_id(0); j < (is_row ? n : m); j += get_local_size(0)) {
        const int row = is_row ? line : j;
        const int column = is_row ? j : line;
        if (!is_row && !stands_for_finite(largest_of_a[row])) continue;  // its row's group does it
        float sum = 0.0f;
        for (int i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + column];
        c[row * n + column] = sum;
    }
}
