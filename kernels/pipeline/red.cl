// Copies a target's red channel into a plain array. One item per pixel.
kernel void copy_red(int count, global const float* colour, global float* red) {
    const int i = get_global_id(0);
    if (i < count) red[i] = colour[4 * i];
}
