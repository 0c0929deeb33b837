// c = a + b. Each work-item adds one pair of elements, so the loop over i is gone: the launch
// makes one item for each i. No item needs another's result, so they may run in any order.

kernel void vector_add(int n, global const float* a, global const float* b, global float* c) {
    const int i = get_global_id(0);
    if (i >= n) return;  // the last work-group may reach past the end
    c[i] = a[i] + b[i];
}
