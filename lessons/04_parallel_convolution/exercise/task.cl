// Exercise 04: out = the brightest less the darkest pixel of each 5x5 window, with a clamped
// border. Work-groups are 16 x 16, with dimension 0 along a row, and may hang over the picture's
// edges. Goal: at most 4 bytes of global loads for each pixel.
enum { group_side = 16, radius = 2 };

kernel void contrast(int width, int height, global const uchar* in, global uchar* out) {
    // Your code goes here.
}
