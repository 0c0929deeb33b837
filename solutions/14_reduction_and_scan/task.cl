// Each work-item puts one product into local memory, and the group adds them up as a tree: in
// each round the lower half takes in the upper half, so 64 values need 6 rounds.
#define GROUP 64

kernel void partial_dot(int n, global const float* x, global const float* y,
                        global float* partial) {
    local float sums[GROUP];
    const int i = get_global_id(0);
    const int item = get_local_id(0);

    // An item beyond n adds a zero. It may not leave, since the barriers wait for it.
    sums[item] = i < n ? x[i] * y[i] : 0.0f;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);  // outside the `if`: every item must reach it
        if (item < stride) sums[item] += sums[item + stride];
    }
    // Item 0 did the last addition itself, so it needs no barrier to see the result.
    if (item == 0) partial[get_group_id(0)] = sums[0];
}
