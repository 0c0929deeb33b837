// An exclusive prefix sum: sums[i] = x[0] + ... + x[i - 1]. Each group scans a block of its own,
// PER_ITEM consecutive elements to an item. Groups cannot wait for each other, so the host then
// scans the blocks' totals, and a last launch adds to each block what came before it.

// Returns the sum of the values of all earlier items of the group. After the round with reach r,
// each place holds the sum of the 2 r values that end there.
uint group_scan(uint value, local uint* sums) {
    const uint item = get_local_id(0);
    sums[item] = value;
    for (uint reach = 1; reach < get_local_size(0); reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);  // all have written, so it is safe to read
        const uint earlier = item >= reach ? sums[item - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);  // all have read, so it is safe to overwrite
        sums[item] += earlier;
    }
    return sums[item] - value;
}

kernel void scan_blocks(uint n, global const uint* x, global uint* sums, global uint* totals,
                        local uint* scratch) {
    const uint first = get_global_id(0) * PER_ITEM;
    const uint end = min(n, first + PER_ITEM);
    uint of_item = 0;
    for (uint i = first; i < end; ++i) of_item += x[i];

    uint running = group_scan(of_item, scratch);
    for (uint i = first; i < end; ++i) {
        sums[i] = running;
        running += x[i];
    }
    if (get_local_id(0) == get_local_size(0) - 1) totals[get_group_id(0)] = running;
}

kernel void add_offsets(uint n, uint block_size, global const uint* offsets, global uint* sums) {
    const uint i = get_global_id(0);
    if (i < n) sums[i] += offsets[i / block_size];
}
