// The same histogram, but each work-group first counts in local memory, where only its own items
// compete. It then needs at most 256 atomics on global memory, however many bytes it counted.

#define BINS 256

kernel void histogram(int n, global const uchar* values, global uint* counts) {
    local uint group_counts[BINS];  // local memory starts with rubbish in it
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) group_counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        atomic_inc(&group_counts[values[i]]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
        if (group_counts[bin] > 0) atomic_add(&counts[bin], group_counts[bin]);
    }
}
