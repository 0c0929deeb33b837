// Wrong on purpose. It should compute out = factor * x, one element an item.

kernel void scale(int n, float factor, global const float* x, global float* out) {
    const int i = get_global_id(0);
    out[i] = factor * x[i];
}
