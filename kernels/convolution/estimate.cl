// Lesson 03's bytes from a quarter of its instructions. A sum with whole numbers for weights is
// only an estimate of lesson 03's, but the host has worked out a range around it that holds the
// true sum. If both ends of that range give the same byte, so does the true sum. If not, the pixel
// is uncertain, and the item recomputes it exactly after its block. The host defines:
//   WHOLE_WEIGHTS  the weights times 2 to the power SHIFT, rounded
//   LOW, HIGH      what to add to the estimate to get the ends of the range
#include "primitives.cl"
#include "words.cl"

constant short whole_weights[] = {WHOLE_WEIGHTS};

typedef union {
    Word words[WORDS];
    uint quads[WORDS * COLUMNS / 4];
} Row;

// As 16 bits. Beside the filter it is 0.
uint whole_weight(int kx, int ky) {
    return kx >= 0 && kx < FILTER_WIDTH ? (ushort)whole_weights[ky * FILTER_WIDTH + kx] : 0;
}

// Adds the products of byte `i` of `first` and byte `j` of `second`. The other half of `pixels` is
// the pair that a neighbouring window needs, so the compiler builds it once for both.
int add_scattered_products(int sum, uint weights, uint first, int i, uint second, int j) {
    // Two digits name the pair for the lower half. XOR with 0x11 names the bytes beside those.
    const uint pair = (i | (4 + j) << 4) ^ i % 2 * 0x11;
    const uint pixels = pick_bytes(first, second, pair | (pair ^ 0x11) << 8);
    return add_two_products(sum, weights, pixels, i % 2 == 1);
}

// The low end of the range for the window that starts at column `x` of the block's row `y`.
// add_two_products takes half of a quad. Where the window needs only one pixel of that half, the
// pixel waits for another such one. With an odd FILTER_HEIGHT one is left over: the last if `y` is
// even, and else the first. All windows then pair the rows 0 and 1, 2 and 3 and so on, and can
// share those pairs. Inlined, so that the compiler decides every test.
__attribute__((always_inline)) int estimate(const Row* rows, int x, int y) {
    int sum = LOW;
    uint waiting_weight = 0, waiting_quad = 0, waiting_byte = 0;
#pragma unroll
    for (int ky = 0; ky < FILTER_HEIGHT; ++ky) {
        const int start = lag(y + ky) + x;
#pragma unroll
        for (int pair = 0; pair <= FILTER_WIDTH / 2; ++pair) {
            const int kx = 2 * pair - start % 2;
            const uint first = whole_weight(kx, ky), second = whole_weight(kx + 1, ky);
            if (first == 0 && second == 0) continue;
            const uint quad_of_pair = rows[y + ky].quads[(start + kx) / 4];
            const int byte = (start + kx) % 4 + (first == 0);
            const bool goes_alone = ky == 0 && y * FILTER_HEIGHT % 2 == 1;
            if ((first != 0 && second != 0) || goes_alone) {
                sum = add_two_products(sum, first | second << 16, quad_of_pair, byte >= 2);
            } else if (waiting_weight == 0) {
                waiting_weight = first | second, waiting_quad = quad_of_pair, waiting_byte = byte;
            } else {
                sum = add_scattered_products(sum, waiting_weight | (first | second) << 16,
                                             waiting_quad, waiting_byte, quad_of_pair, byte);
                waiting_weight = 0;
            }
        }
    }
    if (waiting_weight == 0) return sum;
    const uint weights = waiting_weight << waiting_byte % 2 * 16;
    return add_two_products(sum, weights, waiting_quad, waiting_byte >= 2);
}

// A bit for each pixel of the block, which is set if it is uncertain. The block's quads are
// numbered row by row, and quad q has bit q % 8 of each of the four bytes of marks[q / 8].
enum { quads_across = COLUMNS / 4, mark_words = (ROWS * quads_across + 7) / 8 };

// With `restrict`, NVIDIA's compiler would put off most loads until after the first stores, and the
// item would wait for memory several times.
void estimate_block(global const uchar* in, int width, global uchar* out, int out_width,
                    uint* marks) {
    Row rows[in_rows];
#pragma unroll
    for (int y = 0; y < in_rows; ++y) load_row(rows[y].words, in, width, y);
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
        WordParts bytes;
#pragma unroll
        for (int i = 0; i < quads_across; ++i) {
            const int x = slide(y) + 4 * i;
            const int4 lows = {estimate(rows, x, y), estimate(rows, x + 1, y),
                               estimate(rows, x + 2, y), estimate(rows, x + 3, y)};
            bytes.quads[i] = as_quad(lows >> SHIFT);
            // The two bytes differ by 1 at most, so their lowest bits tell.
            const uint differences = bytes.quads[i] ^ as_quad((lows + (HIGH - LOW)) >> SHIFT);
            const int q = y * quads_across + i;
            marks[q / 8] |= (differences & 0x01010101) << q % 8;
        }
        *(global Word*)(out + y * out_width + slide(y)) = bytes.whole;
    }
}

// Clears one of the marks, and gives its pixel's place in the block. False if none is left.
// It has no branch, so the items of a warp stay together whichever words their marks are in.
bool take_mark(uint* marks, int2* place) {
    uint bits = marks[0], word = 0;
#pragma unroll
    for (int i = 1; i < mark_words; ++i) {
        word = marks[i] != 0 ? i : word;
        bits = marks[i] != 0 ? marks[i] : bits;
    }
#pragma unroll
    for (int i = 0; i < mark_words; ++i) marks[i] = i == word ? bits & (bits - 1) : marks[i];
    const uint bit = (31 - clz(bits & -bits)) % 32;  // the lowest, which was just cleared
    const uint pixel = 4 * (8 * word + bit % 8) + bit / 8;
    *place = (int2)(slide(pixel / COLUMNS) + pixel % COLUMNS, pixel / COLUMNS);
    return bits != 0;
}

// convolve_pixel for a window that lies inside the picture.
uchar convolve_window(global const uchar* window, int width, Filter filter) {
    float sum = 0.0f;
#pragma unroll
    for (int ky = 0; ky < FILTER_HEIGHT; ++ky, window += width) {
#pragma unroll
        for (int kx = 0; kx < FILTER_WIDTH; ++kx) sum += window[kx] * weight_at(filter, kx, ky);
    }
    return to_byte(sum);
}

// In rows: far enough to arrive in time, and near enough to stay in the cache.
enum { lead = 128 };

kernel void convolve(int width, int height, global const uchar* in, Filter filter, int out_width,
                     int out_height, global uchar* out, int2 blocks) {
    if (get_global_id(0) < blocks.x && get_global_id(1) < blocks.y) {
        const int x = get_global_id(0) * COLUMNS;
        const int y = get_global_id(1) * ROWS;
        global const uchar* from = in + (y * width + x);
        global uchar* to = out + (y + anchor(FILTER_HEIGHT)) * out_width + x + anchor(FILTER_WIDTH);

        // Neighbouring items ask for different rows of the blocks that will run a little later.
        const int ahead = lead + get_global_id(0) % ROWS;
        if (y + ahead < height) prefetch_line(from + ahead * width);

        uint marks[mark_words] = {0};
        estimate_block(from, width, to, out_width, marks);
        for (int2 p; take_mark(marks, &p);) {
            to[p.y * out_width + p.x] = convolve_window(from + (p.y * width + p.x), width, filter);
        }
    }
    // Last, so that it does not delay the block's loads.
    share_frame(width, height, in, filter, out_width, out_height, out, blocks);
}
