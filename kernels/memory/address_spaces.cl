// All four address spaces at once. Each work-group measures its elements from its first one, and
// multiplies them by one of four gains. One element for each work-item.

kernel void relative_to_first(int n,
                              global const float* in,  // global: all items and the host see it
                              constant float* gains,   // constant: the same, but read-only
                              global float* out) {
    local float first;               // local: one for each work-group
    const int i = get_global_id(0);  // private, the default: one for each work-item

    if (get_local_id(0) == 0) first = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);  // the others wait here until `first` is written

    if (i < n) out[i] = (in[i] - first) * gains[get_group_id(0) % 4];
}
