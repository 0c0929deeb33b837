// Helpers for the kernels that load and store whole words. A word is COLUMNS pixels, which one
// instruction can move if their address is a multiple of COLUMNS.
//
// A row of a picture may start at any byte. So each row of a block slides right until it is one
// aligned word of the output, and each input row is read from the word boundary before it. The host
// defines IN_SKEW and OUT_SKEW, the two widths modulo COLUMNS, and picks ROWS so that the pattern
// repeats from block to block: every offset is then a constant.
#include "frame.cl"

#if COLUMNS == 4
typedef uint Word;
#elif COLUMNS == 8
typedef uint2 Word;
#else
typedef uint4 Word;
#endif

typedef union {
    Word whole;
    uint quads[COLUMNS / 4];  // four pixels each, the first in the lowest byte
} WordParts;

enum { in_rows = ROWS + FILTER_HEIGHT - 1 };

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

// The frame slides with the rows.
void do_frame_pixel(int index, int width, int height, global const uchar* in, Filter filter,
                    int out_width, global uchar* out, int2 inner_size) {
    const int row = index / max(out_width - inner_size.x, 1) % ROWS;
    const int2 corner = (int2)(anchor(FILTER_WIDTH) + slide(row), anchor(FILTER_HEIGHT));
    const int2 p = frame_pixel(index, out_width, corner, inner_size);
    out[p.y * out_width + p.x] = convolve_pixel(width, height, in, filter, p.x, p.y);
}

// These kernels are so quick that a second launch would show, so their items do the frame as well.
// A row of items does the pixels beside its own blocks, whose input is then in the cache anyway.
// The first items also do one each of those above and below.
void share_frame(int width, int height, global const uchar* in, Filter filter, int out_width,
                 int out_height, global uchar* out, int2 blocks) {
    const int2 inner_size = blocks * (int2)(COLUMNS, ROWS);
    const int x = get_global_id(0), y = get_global_id(1), across = get_global_size(0);
    const int beside = y < blocks.y ? (out_width - inner_size.x) * ROWS : 0;
#pragma unroll 1
    for (int i = x; i < beside; i += across) {
        do_frame_pixel(y * beside + i, width, height, in, filter, out_width, out, inner_size);
    }
    const size_t index = (out_width - inner_size.x) * inner_size.y + (size_t)y * across + x;
    if (index >= frame_pixels(out_width, out_height, inner_size)) return;
    do_frame_pixel(index, width, height, in, filter, out_width, out, inner_size);
}
