// Lesson 03's bytes from half of its arithmetic. A fused sum is only an estimate of lesson 03's,
// but the host has worked out a margin that their difference cannot exceed. If both ends of that
// range give the same byte, so does the true sum. The few pixels left in doubt are done again.
#define OWN_KERNEL
#include "ptx_bytes.cl"

// With more pixels in doubt than this, it is quicker to do the whole block again.
enum { most_doubts = COLUMNS * ROWS / 8 };

// Every pixel in doubt lies where one of these rows meets one of these columns.
typedef struct {
    uint rows;     // a bit for each
    Word columns;  // a byte for each, not zero if it is in doubt
} Doubts;

// A sum starts at -margin, and so ends as the low end of its range.
__attribute__((always_inline)) void fuse_filter_row(float* lows, const float* pixels, Filter filter,
                                                    int ky, float margin) {
#pragma unroll
    for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
        const float weight = weight_at(filter, kx, ky);
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) {
            if (kx + ky == 0) lows[i] = -margin;
            if (weight != 0.0f) lows[i] = fma(pixels[i + kx], weight, lows[i]);
        }
    }
}

// The bytes of one row, and a note of those that the high end of the range would make different.
Word pack_and_doubt(const float* lows, float margin, int row, Doubts* doubts) {
    float highs[COLUMNS];
#pragma unroll
    for (int i = 0; i < COLUMNS; ++i) highs[i] = lows[i] + 2.0f * margin;
    const Word bytes = pack_word(lows);
    const Word differences = bytes ^ pack_word(highs);
    doubts->columns |= differences;
    if (!is_zero(differences)) doubts->rows |= 1 << row;
    return bytes;
}

// convolve_block of wide_loads.cl, with the two functions above.
Doubts estimate_block(global const uchar* restrict in, int width, Filter filter,
                      global uchar* restrict out, int out_width, float margin) {
    Word words[in_rows][WORDS];
#pragma unroll
    for (int in_row = 0; in_row < in_rows; ++in_row) load_row(words[in_row], in, width, in_row);

    Doubts doubts = {0, (Word)0};
    float lows[ROWS][COLUMNS];
#pragma unroll
    for (int in_row = 0; in_row < in_rows; ++in_row) {
        float pixels[WORDS * COLUMNS];
#pragma unroll
        for (int i = 0; i < WORDS; ++i) unpack_word(pixels + i * COLUMNS, words[in_row][i]);
#pragma unroll
        for (int ky = 0; ky < FILTER_HEIGHT; ++ky) {
            const int row = in_row - ky;
            if (row < 0 || row >= ROWS) continue;
            fuse_filter_row(lows[row], pixels + lag(in_row) + slide(row), filter, ky, margin);
            if (ky < FILTER_HEIGHT - 1) continue;
            *(global Word*)(out + row * out_width + slide(row)) =
                pack_and_doubt(lows[row], margin, row, &doubts);
        }
    }
    return doubts;
}

// convolve_pixel for a window that lies inside the picture.
uchar convolve_window(global const uchar* window, int width, Filter filter) {
    float sum = 0.0f;
#pragma unroll
    for (int ky = 0; ky < FILTER_HEIGHT; ++ky) {
#pragma unroll
        for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
            sum += window[ky * width + kx] * weight_at(filter, kx, ky);
        }
    }
    return to_byte(sum);
}

int highest_bit(uint bits) {
    return 31 - clz(bits);
}

// `noinline` keeps this a call. Otherwise the compiler holds on to all of the block's pixels in
// case they are needed here, which takes over three times the registers.
__attribute__((noinline)) void settle_doubts(global const uchar* in, int width, Filter filter,
                                             global uchar* out, int out_width, Doubts doubts) {
    const uint all_columns = nonzero_bytes(doubts.columns);
    if (popcount(doubts.rows) * popcount(all_columns) > most_doubts) {
        convolve_block(in, width, filter, out, out_width);
        return;
    }
    for (uint rows = doubts.rows; rows != 0; rows ^= 1 << highest_bit(rows)) {
        for (uint columns = all_columns; columns != 0; columns ^= 1 << highest_bit(columns)) {
            const int y = highest_bit(rows);
            const int x = highest_bit(columns) + slide(y);
            out[y * out_width + x] = convolve_window(in + y * width + x, width, filter);
        }
    }
}

kernel void convolve(int width, int height, global const uchar* restrict in, Filter filter,
                     int out_width, int out_height, global uchar* restrict out, int2 blocks,
                     float margin) {
    share_frame(width, height, in, filter, out_width, out_height, out, blocks);
    if (get_global_id(0) >= blocks.x || get_global_id(1) >= blocks.y) return;
    const int x = get_global_id(0) * COLUMNS;
    const int y = get_global_id(1) * ROWS;
    in += y * width + x;
    out += (y + anchor(FILTER_HEIGHT)) * out_width + x + anchor(FILTER_WIDTH);
    const Doubts doubts = estimate_block(in, width, filter, out, out_width, margin);
    if (doubts.rows != 0) settle_doubts(in, width, filter, out, out_width, doubts);
}
