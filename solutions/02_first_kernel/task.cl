// One work-item computes one element.
kernel void scale_add(int n, float alpha, global const float* x, global const float* y,
                      global float* out) {
    const int i = get_global_id(0);
    // The global size is a multiple of 64, so up to 63 items have no element.
    if (i >= n) return;
    out[i] = alpha * x[i] + y[i];
}
