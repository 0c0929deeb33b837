// One work-item for each output pixel: the two outer loops of lesson 03 have become the NDRange.
// Dimension 0 runs along a row, so neighbouring items read and write neighbouring addresses.
#include "rules.cl"

kernel void convolve(int width, int height, global const uchar* in, int filter_width,
                     int filter_height, global const float* filter, int out_width, int out_height,
                     global uchar* out) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= out_width || y >= out_height) return;

    const int left = x - anchor(filter_width);
    const int top = y - anchor(filter_height);
    float sum = 0.0f;
    for (int ky = 0; ky < filter_height; ++ky) {
        for (int kx = 0; kx < filter_width; ++kx) {
            sum +=
                pixel_at(in, width, height, left + kx, top + ky) * filter[ky * filter_width + kx];
        }
    }
    out[y * out_width + x] = to_byte(sum);
}
