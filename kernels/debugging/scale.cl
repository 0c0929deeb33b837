// out = factor * x, one element an item. The range is rounded up to whole work-groups, so the
// last items have no element.

kernel void scale(int n, float factor, global const float* x, global float* out) {
    const int i = get_global_id(0);
    if (i < n) out[i] = factor * x[i];
}
