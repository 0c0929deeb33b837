// For CPUs: a work-item is a job for a whole core, a band of ROWS rows across the picture, and its
// vector lanes play the part of a GPU's work-items. Each lane computes a block 4 pixels wide, so
// one vector load fetches four pixels for every lane, and no value ever moves between lanes.
#include "frame.cl"
#include "saturate.cl"
#include "vectors.cl"

enum { block_width = 4 * LANES, span = 4 + FILTER_WIDTH - 1 };

// A band walks along more rows than the CPU's own prefetcher can follow. So each row asks for the
// cache line that it will reach this many bytes later.
enum { lead = 192 };

// In each lane, the pixel `i` places after the lane's first. The last three are taken from the
// upper bytes of an earlier load, so that nothing is read beyond the block's windows.
Floats load_pixels(global const uchar* in, int i) {
    const int offset = i < FILTER_WIDTH ? i : FILTER_WIDTH - 1;
    return to_floats((load_quads(in + offset) >> (8 * (i - offset))) & 0xFF);
}

void store_pixels(global uchar* out, const Floats* sums) {
    Floats rounded[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        rounded[i] = ROUNDING == rounding_nearest ? sums[i] + 0.5f : sums[i];
    }
    store_quads(out, as_quads(rounded));
}

// As in known_weights.cl, but an older CPU cannot fuse, so fusing is allowed and not demanded.
Floats add_product(Floats sum, Floats pixels, float weight, bool is_first) {
    if (is_first) return pixels * weight;
    if (SMALL_FILTER && weight == 0.0f) return sum;
    if (SMALL_FILTER && product_is_exact(weight)) {
#pragma OPENCL FP_CONTRACT ON
        return sum + pixels * weight;
    }
    return sum + pixels * weight;
}

// Inlined, so that `ky` is a constant, and with it the weights.
__attribute__((always_inline)) void add_filter_row(Floats* sums, const Floats* pixels,
                                                   Filter filter, int ky) {
#pragma unroll unroll_across
    for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            sums[i] = add_product(sums[i], pixels[i + kx], weight_at(filter, kx, ky), kx + ky == 0);
        }
    }
}

// A CPU has too few registers for all of the sums, so all but one row of them wait in the cache.
// For the same reason the outer loop is not written out: the compiler would only shuffle values.
void convolve_block(global const uchar* in, int width, Filter filter, global uchar* out,
                    int out_width) {
    Floats sums[ROWS][4];
#pragma unroll 1
    for (int in_row = 0; in_row < ROWS + FILTER_HEIGHT - 1; ++in_row) {
        prefetch_ahead(in + in_row * width, lead);
        if (in_row < ROWS) prefetch_ahead(out + in_row * out_width, lead);
        Floats pixels[span];
#pragma unroll unroll_across
        for (int i = 0; i < span; ++i) pixels[i] = load_pixels(in + in_row * width, i);
#pragma unroll unroll_down
        for (int ky = 0; ky < FILTER_HEIGHT; ++ky) {
            const int row = in_row - ky;
            if (row < 0 || row >= ROWS) continue;
            add_filter_row(sums[row], pixels, filter, ky);
            if (ky == FILTER_HEIGHT - 1) store_pixels(out + row * out_width, sums[row]);
        }
    }
}

kernel void convolve(int width, int height, global const uchar* restrict in, Filter filter,
                     int out_width, int out_height, global uchar* restrict out) {
    // Where the last block that fits starts.
    const int last_x = width - FILTER_WIDTH + 1 - block_width;
    const int last_y = height - FILTER_HEIGHT + 1 - ROWS;
    const int top = get_global_id(0) * ROWS;
    if (top > last_y) return;
    out += anchor(FILTER_HEIGHT) * out_width + anchor(FILTER_WIDTH);

    // A block that would overhang steps back instead, and computes a few of this item's pixels
    // twice. The last item takes a second band, in the same way, for the rows that are left over.
    const int bands = top < last_y && top + ROWS > last_y ? 2 : 1;
    for (int band = 0; band < bands; ++band) {
        const int y = band == 0 ? top : last_y;
        for (int next_x = 0; next_x < last_x + block_width; next_x += block_width) {
            const int x = min(next_x, last_x);
            convolve_block(in + y * width + x, width, filter, out + y * out_width + x, out_width);
        }
    }
}
