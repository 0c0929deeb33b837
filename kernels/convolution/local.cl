// The windows of neighbouring items overlap, so each work-group first copies all the pixels that
// it needs to local memory: a tile of its own size, and a halo of the filter's size less one.
// The border rule is then applied once for each pixel, not once for each use of it.
#include "rules.cl"

// The tile has more pixels than the group has items, so each item copies several.
void load_tile(global const uchar* in, int width, int height, int left, int top, local uchar* tile,
               int tile_width, int tile_height) {
    for (int row = get_local_id(1); row < tile_height; row += get_local_size(1)) {
        for (int column = get_local_id(0); column < tile_width; column += get_local_size(0)) {
            const int x = left + column;
            const int y = top + row;
            // The last groups overhang the picture, and under `valid` pixel_at does not check.
            const bool unused = BORDER == border_valid && (x >= width || y >= height);
            tile[row * tile_width + column] = unused ? 0 : pixel_at(in, width, height, x, y);
        }
    }
}

kernel void convolve(int width, int height, global const uchar* in, int filter_width,
                     int filter_height, constant float* filter, int out_width, int out_height,
                     global uchar* out, local uchar* tile) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int local_x = get_local_id(0);
    const int local_y = get_local_id(1);
    const int tile_width = get_local_size(0) + filter_width - 1;
    const int tile_height = get_local_size(1) + filter_height - 1;

    load_tile(in, width, height, x - local_x - anchor(filter_width),
              y - local_y - anchor(filter_height), tile, tile_width, tile_height);
    barrier(CLK_LOCAL_MEM_FENCE);
    // Only now may spare items leave: they had to help with the copy, and to reach the barrier.
    if (x >= out_width || y >= out_height) return;

    float sum = 0.0f;
    for (int ky = 0; ky < filter_height; ++ky) {
        for (int kx = 0; kx < filter_width; ++kx) {
            sum +=
                tile[(local_y + ky) * tile_width + local_x + kx] * filter[ky * filter_width + kx];
        }
    }
    out[y * out_width + x] = to_byte(sum);
}
