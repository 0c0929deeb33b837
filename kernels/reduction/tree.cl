// One element an item. A group adds its elements up in local memory, and only its item 0 goes to
// the shared total, which divides the number of atomic additions by the group's size.
#include "add_atomically.cl"
#include "group_sum.cl"

kernel void sum(uint n, global const float* x, global float* total, local float* scratch) {
    const uint i = get_global_id(0);
    // An item past the end adds 0. It may not return early: its group waits for it at barriers.
    const float of_group = group_sum(i < n ? x[i] : 0.0f, scratch);
    if (get_local_id(0) == 0) add_atomically(total, of_group);
}
