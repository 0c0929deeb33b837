// The work split of the kernels whose items take PER_ITEM elements each: a group owns one block
// of consecutive elements and sweeps it side by side, so neighbours read neighbouring addresses.

uint block_size(void) {
    return get_local_size(0) * PER_ITEM;
}

// This item's first element. Its next ones follow at steps of the group's size.
uint first_in_block(void) {
    return get_group_id(0) * block_size() + get_local_id(0);
}

uint end_of_block(uint n) {
    return min(n, (uint)(get_group_id(0) + 1) * block_size());
}
