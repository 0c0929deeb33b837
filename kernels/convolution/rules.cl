// The border and rounding rules of lesson 03, for every convolution kernel. The host defines BORDER
// and ROUNDING when it builds the program, so the branches that they rule out cost nothing.

// Without this the compiler may fuse a * b + c into one instruction, which rounds only once.
#pragma OPENCL FP_CONTRACT OFF

enum { border_valid, border_clamp, border_zero };
enum { rounding_truncate, rounding_nearest };

// How far before its own position a pixel's window starts.
int anchor(int filter_side) {
    return BORDER == border_valid ? 0 : filter_side / 2;
}

// Unless the border is `valid`, (x, y) may lie outside the picture.
uchar pixel_at(global const uchar* in, int width, int height, int x, int y) {
    if (BORDER == border_zero && (x < 0 || x >= width || y < 0 || y >= height)) return 0;
    if (BORDER == border_clamp) {
        x = clamp(x, 0, width - 1);
        y = clamp(y, 0, height - 1);
    }
    return in[y * width + x];
}

// The conversion drops the fraction, and _sat clamps to 0..255.
uchar to_byte(float sum) {
    return convert_uchar_sat(ROUNDING == rounding_nearest ? sum + 0.5f : sum);
}
