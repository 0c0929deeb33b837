// Counts how often each byte value occurs. Each work-item takes every get_global_size(0)-th byte.
// Any two items may meet the same value at the same moment, so the increment must be atomic.

kernel void histogram(int n, global const uchar* values, global uint* counts) {
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_inc(&counts[values[i]]);
    }
}
