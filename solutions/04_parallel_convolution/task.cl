// Exercise 04. A group's 256 windows cover a tile of 20 x 20 pixels, which the group copies to
// local memory once: 400 loads for 256 pixels.
enum { group_side = 16, radius = 2, tile_side = group_side + 2 * radius };

uchar clamped_pixel(global const uchar* in, int width, int height, int x, int y) {
    return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void contrast(int width, int height, global const uchar* in, global uchar* out) {
    local uchar tile[tile_side][tile_side];
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int local_x = get_local_id(0);
    const int local_y = get_local_id(1);

    // Clamping also keeps the loads of a group that overhangs the picture in bounds.
    const int left = x - local_x - radius;
    const int top = y - local_y - radius;
    for (int row = local_y; row < tile_side; row += group_side) {
        for (int column = local_x; column < tile_side; column += group_side) {
            tile[row][column] = clamped_pixel(in, width, height, left + column, top + row);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // The guard comes after the barrier, which every item must reach.
    if (x >= width || y >= height) return;

    int darkest = 255;
    int brightest = 0;
    for (int dy = 0; dy <= 2 * radius; ++dy) {
        for (int dx = 0; dx <= 2 * radius; ++dx) {
            const int pixel = tile[local_y + dy][local_x + dx];
            darkest = min(darkest, pixel);
            brightest = max(brightest, pixel);
        }
    }
    out[y * width + x] = brightest - darkest;
}
