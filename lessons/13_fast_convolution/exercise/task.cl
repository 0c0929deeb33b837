// Exercise 13: out = min(255, (|gx| + |gy|) / 4) for each 3x3 window; see README.md.
// `out` is (width - 2) x (height - 2). Each item computes a block of 4 x 4 of its pixels.
// Goal: at most 3 bytes of global loads for each output pixel, and no local memory.
enum { block_side = 4 };

kernel void edges(int width, int height, global const uchar* in, global uchar* out) {
    // Your code goes here.
}
