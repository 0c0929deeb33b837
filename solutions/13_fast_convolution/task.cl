// Exercise 13. The 16 windows of a block cover 6 x 6 pixels, which the item loads once and keeps in
// registers: 2.25 loads a pixel, for both filters together.
enum { block_side = 4, span = block_side + 2 };

// `a`, `b` and `c` are the window's three rows. Integers are exact, so any order will do.
uchar edge_strength(const int* a, const int* b, const int* c) {
    const int gx = a[2] - a[0] + 2 * (b[2] - b[0]) + c[2] - c[0];
    const int gy = c[0] - a[0] + 2 * (c[1] - a[1]) + c[2] - a[2];
    return convert_uchar_sat((abs(gx) + abs(gy)) / 4);
}

kernel void edges(int width, int height, global const uchar* in, global uchar* out) {
    const int x = get_global_id(0) * block_side;
    const int y = get_global_id(1) * block_side;
    const int out_width = width - 2;
    const int out_height = height - 2;
    if (x >= out_width || y >= out_height) return;

    // An overhanging block loads the last row or column again. That feeds no pixel that is stored.
    int pixels[span][span];
    for (int row = 0; row < span; ++row) {
        for (int column = 0; column < span; ++column) {
            pixels[row][column] = in[min(y + row, height - 1) * width + min(x + column, width - 1)];
        }
    }
    for (int row = 0; row < block_side; ++row) {
        for (int column = 0; column < block_side; ++column) {
            if (x + column >= out_width || y + row >= out_height) continue;
            out[(y + row) * out_width + x + column] = edge_strength(
                &pixels[row][column], &pixels[row + 1][column], &pixels[row + 2][column]);
        }
    }
}
