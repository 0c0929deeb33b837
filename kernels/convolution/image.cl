// One work-item for each output pixel, reading from an image object. The device does the address
// arithmetic, and the sampler tells it what lies beyond the edge, so there is no border code.
#include "rules.cl"

kernel void convolve(read_only image2d_t in, sampler_t sampler, int filter_width, int filter_height,
                     constant float* filter, int out_width, int out_height, global uchar* out) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= out_width || y >= out_height) return;

    const int2 corner = (int2)(x - anchor(filter_width), y - anchor(filter_height));
    float sum = 0.0f;
    for (int ky = 0; ky < filter_height; ++ky) {
        for (int kx = 0; kx < filter_width; ++kx) {
            // A read always returns four channels. Grey is the first.
            const uint pixel = read_imageui(in, sampler, corner + (int2)(kx, ky)).x;
            sum += pixel * filter[ky * filter_width + kx];
        }
    }
    out[y * out_width + x] = to_byte(sum);
}
