// out = 2 * in + 1, four neighbouring elements for each work-item. A quarter as many items each
// move 16 bytes at a time, so less of the time goes into starting items and computing addresses.

kernel void transform(int n, global const float* in, global float* out) {
    const int first = 4 * get_global_id(0);
    if (first + 4 <= n) {
        const float4 values = vload4(0, in + first);
        vstore4(2.0f * values + 1.0f, 0, out + first);
    } else {
        for (int i = first; i < n; ++i) out[i] = 2.0f * in[i] + 1.0f;  // at most three are left
    }
}
