// The items of a group number their keepers in local memory. One item then reserves that many
// places in `kept`, so the whole group needs a single atomic on global memory.
kernel void keep_above(int n, float threshold, global const float* x, global float* kept,
                       global int* count) {
    local int group_count;
    local int group_start;
    const int i = get_global_id(0);
    const bool leads = get_local_id(0) == 0;
    // Items past the end keep nothing, but they stay for the barriers.
    const bool keeps = i < n && x[i] > threshold;

    if (leads) group_count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // the counter is zero

    // An atomic returns the value that it found, so no two items get the same place.
    const int place = keeps ? atomic_inc(&group_count) : 0;
    barrier(CLK_LOCAL_MEM_FENCE);  // every keeper is counted

    if (leads) group_start = atomic_add(count, group_count);
    barrier(CLK_LOCAL_MEM_FENCE);  // the start is known

    if (keeps) kept[group_start + place] = x[i];
}
