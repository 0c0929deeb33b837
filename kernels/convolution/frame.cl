// The fast kernels compute whole blocks that lie well inside the picture, and so have no border
// code. This kernel does the frame that they leave, with one work-item for each of its pixels.
#include "fixed.cl"

int frame_pixels(int out_width, int out_height, int2 inner_size) {
    return out_width * out_height - inner_size.x * inner_size.y;
}

// Numbers the frame's pixels: first those beside the inner rectangle, then those above and below.
int2 frame_pixel(int index, int out_width, int2 inner_corner, int2 inner_size) {
    const int beside = out_width - inner_size.x;
    if (index < beside * inner_size.y) {
        const int x = index % beside;
        return (int2)(x < inner_corner.x ? x : x + inner_size.x, inner_corner.y + index / beside);
    }
    index -= beside * inner_size.y;
    const int y = index / out_width;
    return (int2)(index % out_width, y < inner_corner.y ? y : y + inner_size.y);
}

kernel void frame(int width, int height, global const uchar* in, Filter filter, int out_width,
                  int out_height, global uchar* out, int2 inner_corner, int2 inner_size) {
    const int index = get_global_id(0);
    if (index >= frame_pixels(out_width, out_height, inner_size)) return;
    const int2 p = frame_pixel(index, out_width, inner_corner, inner_size);
    out[p.y * out_width + p.x] = convolve_pixel(width, height, in, filter, p.x, p.y);
}
