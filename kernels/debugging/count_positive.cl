// Counts the positive elements, one element an item. All items share one counter, so reading it,
// adding 1 and writing it back must be one indivisible operation.

kernel void count_positive(int n, global const float* x, volatile global int* count) {
    const int i = get_global_id(0);
    if (i < n && x[i] > 0.0f) atomic_inc(count);
}
