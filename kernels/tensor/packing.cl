// Copies an operand into the order in which the tensor cores want it, so that the product loads a
// whole fragment with one 16-byte read.
//
// A line is a row of A or a column of B. A block is 16 lines by DEPTH terms of the sum: one
// fragment of A, or two of B. It is packed as 32 uint4s, one for each lane. Blocks are stored
// round by round, a round being DEPTH terms, and each has PARTS copies side by side.

#include "mma.cl"

typedef struct {
    global const float* values;
    int lines;
    int k;
    bool is_b;
} Operand;

float element_or_zero(Operand operand, int line, int i) {
    if (line >= operand.lines || i >= operand.k) return 0.0f;
    return operand.values[operand.is_b ? i * operand.lines + line : line * operand.k + i];
}

int blocks_of(int lines) {
    return (lines + 15) / 16;
}

int rounds_of(int k) {
    return (k + DEPTH - 1) / DEPTH;
}

// The block (x) and the round (y) of this warp. Neighbouring warps read along the matrix's rows.
int2 job_of_warp(Operand operand, int rounds) {
    const uint warp = get_global_id(0) / 32;
    const uint blocks = blocks_of(operand.lines);
    return operand.is_b ? (int2)(warp % blocks, warp / blocks)
                        : (int2)(warp / rounds, warp % rounds);
}

bool exists(Operand operand, int2 job) {
    return job.x < blocks_of(operand.lines) && job.y < rounds_of(operand.k);
}

// One value for each of this lane's four words, from the block's lines `first` and `first + gap`.
// A second half lies `next` = 1 terms further.
float4 gather_lines(Operand operand, int2 job, int next, int first, int gap) {
    const int line = 16 * job.x + first;
    const int i = DEPTH * job.y + DEPTH / 8 * lane_t() + next;
    return (float4)(element_or_zero(operand, line, i), element_or_zero(operand, line + gap, i),
                    element_or_zero(operand, line, i + DEPTH / 2),
                    element_or_zero(operand, line + gap, i + DEPTH / 2));
}

// The lines of mma.cl's fragments.
float4 gather(Operand operand, int2 job, int next) {
    return gather_lines(operand, job, next, lane_g(), 8);
}

size_t index_of_block(Operand operand, int2 job) {
    return (size_t)job.y * blocks_of(operand.lines) + job.x;
}

// For B, .lo becomes the fragment of the first 8 columns, and .hi that of the other 8.
void store_words(global uint4* packed, Operand operand, int2 job, int part, uint4 words) {
    const size_t block = index_of_block(operand, job) * PARTS + part;
    packed[32 * block + get_local_id(0) % 32] = operand.is_b ? words.xzyw : words;
}
