// Wrong on purpose. out[i] should be the sum of the distances from x[i] to all n elements.

kernel void distances(int n, global const float* x, global float* out, local float* tile) {
    const int i = get_global_id(0);
    const int item = get_local_id(0);
    const int tile_size = get_local_size(0);
    if (i >= n) return;
    const float mine = x[i];

    float sum = 0.0f;
    for (int start = 0; start < n; start += tile_size) {
        if (start + item < n) tile[item] = x[start + item];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < min(tile_size, n - start); ++j) sum += fabs(mine - tile[j]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[i] = sum;
}
