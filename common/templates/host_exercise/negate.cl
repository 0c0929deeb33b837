// One work-item negates one element, in place.
kernel void negate(int n, global float* x) {
    const int i = get_global_id(0);
    if (i < n) x[i] = -x[i];
}
