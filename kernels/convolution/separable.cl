// block.cl for a filter that is a column times a row. Each input row is filtered across once, and
// the result is added to every sum below it: W + H products a pixel where there were W x H.
// The sums are rounded in another order, so a pixel may differ from lesson 03's by one level.
#include "frame.cl"

void filter_across(float* result, global const uchar* in, constant float* across) {
    float pixels[COLUMNS + FILTER_WIDTH - 1];
#pragma unroll unroll_across
    for (int i = 0; i < COLUMNS + FILTER_WIDTH - 1; ++i) pixels[i] = in[i];
#pragma unroll unroll_across
    for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) result[i] += pixels[i + kx] * across[kx];
    }
}

kernel void convolve(int width, int height, global const uchar* in, Filter filter, int out_width,
                     int out_height, global uchar* out, int2 blocks, constant float* across,
                     constant float* down) {
    if (get_global_id(0) >= blocks.x || get_global_id(1) >= blocks.y) return;
    const int x = get_global_id(0) * COLUMNS;
    const int y = get_global_id(1) * ROWS;
    in += y * width + x;
    out += (y + anchor(FILTER_HEIGHT)) * out_width + x + anchor(FILTER_WIDTH);

    float sums[ROWS][COLUMNS] = {{0.0f}};
#pragma unroll unroll_down
    for (int in_row = 0; in_row < ROWS + FILTER_HEIGHT - 1; ++in_row) {
        float filtered[COLUMNS] = {0.0f};
        filter_across(filtered, in + in_row * width, across);
#pragma unroll
        for (int row = 0; row < ROWS; ++row) {
            const int ky = in_row - row;
            if (ky < 0 || ky >= FILTER_HEIGHT) continue;
#pragma unroll
            for (int i = 0; i < COLUMNS; ++i) sums[row][i] += filtered[i] * down[ky];
        }
    }
#pragma unroll
    for (int row = 0; row < ROWS; ++row) {
#pragma unroll
        for (int i = 0; i < COLUMNS; ++i) out[row * out_width + i] = to_byte(sums[row][i]);
    }
}
