// Still one work-item for each output pixel, but the filter's size is a compile-time constant. The
// loops are written out, so counting, comparing and most of the address arithmetic disappear.
#include "fixed.cl"

kernel void convolve(int width, int height, global const uchar* in, Filter filter, int out_width,
                     int out_height, global uchar* out) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= out_width || y >= out_height) return;
    out[y * out_width + x] = convolve_pixel(width, height, in, filter, x, y);
}
