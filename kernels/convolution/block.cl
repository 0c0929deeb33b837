// Each work-item computes a block of COLUMNS x ROWS pixels, with its sums in registers. It goes
// down the input once: a row is loaded and converted, then added to every sum whose window holds
// it. Each sum still gets its products in lesson 03's order.
#include "frame.cl"

// Adds row `ky` of the filter, applied to `pixels`, to one row of sums.
void add_filter_row(float* sums, const float* pixels, Filter filter, int ky) {
#pragma unroll unroll_across
    for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) {
            sums[i] += pixels[i + kx] * weight_at(filter, kx, ky);
        }
    }
}

kernel void convolve(int width, int height, global const uchar* in, Filter filter, int out_width,
                     int out_height, global uchar* out, int2 blocks) {
    if (get_global_id(0) >= blocks.x || get_global_id(1) >= blocks.y) return;
    const int x = get_global_id(0) * COLUMNS;
    const int y = get_global_id(1) * ROWS;
    in += y * width + x;
    out += (y + anchor(FILTER_HEIGHT)) * out_width + x + anchor(FILTER_WIDTH);

    float sums[ROWS][COLUMNS] = {{0.0f}};
#pragma unroll unroll_down
    for (int in_row = 0; in_row < ROWS + FILTER_HEIGHT - 1; ++in_row) {
        float pixels[COLUMNS + FILTER_WIDTH - 1];
#pragma unroll unroll_across
        for (int i = 0; i < COLUMNS + FILTER_WIDTH - 1; ++i) {
            pixels[i] = in[in_row * width + i];
        }
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            const int ky = in_row - row;
            if (ky >= 0 && ky < FILTER_HEIGHT) add_filter_row(sums[row], pixels, filter, ky);
        }
    }
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) out[row * out_width + i] = to_byte(sums[row][i]);
    }
}
