// The same blocks, but loaded and stored in words of COLUMNS bytes.
//
// A word must be aligned, and a row of a picture may start at any byte. So each row of the block
// slides right until it is one aligned word of the output, and each input row is read from the word
// boundary before it. The host defines IN_SKEW and OUT_SKEW, the two widths modulo COLUMNS, and
// picks ROWS so that the pattern repeats from block to block: every offset is then a constant.
#include "frame.cl"
#include "words.cl"

enum { in_rows = ROWS + FILTER_HEIGHT - 1 };

#ifndef OWN_PRODUCTS
// 0 + x is x, so a window's first product needs no addition.
float add_product(float sum, float pixel, float weight, bool is_first) {
    return is_first ? pixel * weight : sum + pixel * weight;
}
#endif

// How far a row of the block slides.
int slide(int row) {
    const int start = (row + anchor(FILTER_HEIGHT)) * OUT_SKEW + anchor(FILTER_WIDTH);
    return (COLUMNS - start % COLUMNS) % COLUMNS;
}

// How far an input row of the block starts after a word boundary.
int lag(int in_row) {
    return in_row * IN_SKEW % COLUMNS;
}

// WORDS is enough for any slide and lag. The compiler drops the words that are not used.
void load_row(Word* words, global const uchar* in, int width, int in_row) {
    global const Word* row = (global const Word*)(in + in_row * width - lag(in_row));
#pragma unroll unroll_across
    for (int i = 0; i < WORDS; ++i) words[i] = row[i];
}

// Inlined, so that `ky` is a constant, and with it the weights.
__attribute__((always_inline)) void add_filter_row(float* sums, const float* pixels, Filter filter,
                                                   int ky) {
#pragma unroll unroll_across
    for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) {
            sums[i] = add_product(sums[i], pixels[i + kx], weight_at(filter, kx, ky), kx + ky == 0);
        }
    }
}

void convolve_block(global const uchar* restrict in, int width, Filter filter,
                    global uchar* restrict out, int out_width) {
    // Asking for all rows at once means waiting for memory once. A large filter has too many.
    Word words[SMALL_FILTER ? in_rows : 1][WORDS];
    if (SMALL_FILTER) {
#pragma unroll
        for (int in_row = 0; in_row < in_rows; ++in_row) load_row(words[in_row], in, width, in_row);
    }

    float sums[ROWS][COLUMNS] = {{0.0f}};
#pragma unroll unroll_down
    for (int in_row = 0; in_row < in_rows; ++in_row) {
        Word* row_words = words[SMALL_FILTER ? in_row : 0];
        if (!SMALL_FILTER) load_row(row_words, in, width, in_row);
        float pixels[WORDS * COLUMNS];
#pragma unroll unroll_across
        for (int i = 0; i < WORDS; ++i) unpack_word(pixels + i * COLUMNS, row_words[i]);

#pragma unroll unroll_down
        for (int ky = 0; ky < FILTER_HEIGHT; ++ky) {
            const int row = in_row - ky;
            if (row < 0 || row >= ROWS) continue;
            add_filter_row(sums[row], pixels + lag(in_row) + slide(row), filter, ky);
            if (ky < FILTER_HEIGHT - 1) continue;
            *(global Word*)(out + row * out_width + slide(row)) = pack_word(sums[row]);
        }
    }
}

// These kernels are so quick that a second launch would show. So the first items each do one pixel
// of the frame as well, which slides with the rows.
void share_frame(int width, int height, global const uchar* in, Filter filter, int out_width,
                 int out_height, global uchar* out, int2 blocks) {
    const int2 inner_size = blocks * (int2)(COLUMNS, ROWS);
    const size_t item = get_global_id(1) * get_global_size(0) + get_global_id(0);
    if (item >= frame_pixels(out_width, out_height, inner_size)) return;
    const int row = (int)item / (out_width - inner_size.x) % ROWS;
    const int2 corner = (int2)(anchor(FILTER_WIDTH) + slide(row), anchor(FILTER_HEIGHT));
    const int2 p = frame_pixel(item, out_width, corner, inner_size);
    out[p.y * out_width + p.x] = convolve_pixel(width, height, in, filter, p.x, p.y);
}

#ifndef OWN_KERNEL
kernel void convolve(int width, int height, global const uchar* restrict in, Filter filter,
                     int out_width, int out_height, global uchar* restrict out, int2 blocks) {
    share_frame(width, height, in, filter, out_width, out_height, out, blocks);
    if (get_global_id(0) >= blocks.x || get_global_id(1) >= blocks.y) return;
    const int x = get_global_id(0) * COLUMNS;
    const int y = get_global_id(1) * ROWS;
    const int corner = (y + anchor(FILTER_HEIGHT)) * out_width + x + anchor(FILTER_WIDTH);
    convolve_block(in + y * width + x, width, filter, out + corner, out_width);
}
#endif
