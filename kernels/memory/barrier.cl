// Each work-group reverses its block of the array in local memory. Every item reads a slot that
// another item wrote, so all the writes must be over before the first read.

kernel void reverse_blocks(int n, global const float* in, global float* out, local float* block) {
    const int i = get_global_id(0);
    const int slot = get_local_id(0);
    const int start = i - slot;
    const int length = min((int)get_local_size(0), n - start);  // the last block may be short

    if (i < n) block[slot] = in[i];
    barrier(CLK_LOCAL_MEM_FENCE);  // outside the guard: every item of the group must get here
    if (i < n) out[i] = block[length - 1 - slot];
}
