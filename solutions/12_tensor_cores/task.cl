// Without cl_khr_fp16 a half is only a way to store a float: vstore_half rounds, vload_half
// widens, and all arithmetic is in float. One work-item takes one element.
#define LOW_SCALE 2048.0f

kernel void split(int n, global const float* x, global half* high, global half* low) {
    const int i = get_global_id(0);
    if (i >= n) return;
    vstore_half_rte(x[i], i, high);
    // Reading the half back shows what the rounding did. An item sees its own stores at once.
    // The difference is exact, since the two numbers are so close.
    const float lost = x[i] - vload_half(i, high);
    vstore_half_rte(lost * LOW_SCALE, i, low);
}

kernel void join(int n, global const half* high, global const half* low, global float* out) {
    const int i = get_global_id(0);
    if (i >= n) return;
    // The scale is a power of two, so undoing it changes only the exponent.
    out[i] = vload_half(i, high) + vload_half(i, low) * (1.0f / LOW_SCALE);
}
