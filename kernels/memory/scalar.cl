// out = 2 * in + 1, one element for each work-item. There is almost no arithmetic, so the time is
// that of moving the data. `in` and `out` may be the same buffer.

kernel void transform(int n, global const float* in, global float* out) {
    const int i = get_global_id(0);
    if (i < n) out[i] = 2.0f * in[i] + 1.0f;
}
