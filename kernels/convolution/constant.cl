// One work-item for each output pixel, with the filter in constant memory. Neighbouring items all
// want the same weight at the same moment, which is what the constant cache is built for.
#include "rules.cl"

kernel void convolve(int width, int height, global const uchar* in, int filter_width,
                     int filter_height, constant float* filter, int out_width, int out_height,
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
