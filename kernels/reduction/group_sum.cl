// The tree in local memory that every sum but the first is built on.

// Adds up one value from each item of the group; item 0 gets the sum. Each round folds the upper
// part of the live values onto the lower part. Every item must call this, because of the barriers.
float group_sum(float value, local float* values) {
    const uint item = get_local_id(0);
    values[item] = value;
    for (uint live = get_local_size(0); live > 1;) {
        const uint kept = (live + 1) / 2;  // rounding up makes any group size work
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item + kept < live) values[item] += values[item + kept];
        live = kept;
    }
    return values[item];
}
