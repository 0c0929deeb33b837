// One work-item cubes one element.
kernel void cube(int n, global const float* x, global float* y) {
    const int i = get_global_id(0);
    if (i < n) y[i] = x[i] * x[i] * x[i];
}
