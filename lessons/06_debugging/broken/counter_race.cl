// Wrong on purpose. It should count the positive elements, one element an item.

kernel void count_positive(int n, global const float* x, volatile global int* count) {
    const int i = get_global_id(0);
    if (i < n && x[i] > 0.0f) *count += 1;
}
