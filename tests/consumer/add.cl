// One work-item for each element.
__kernel void add(int count, __global const float* x, __global const float* y,
                  __global float* sum) {
    const int i = get_global_id(0);
    if (i < count) sum[i] = x[i] + y[i];
}
