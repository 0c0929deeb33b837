// Wrong on purpose. It should give the squared length of each point, one point an item.
// The host packs three floats to a point, and its first points are (1, 2, 3) and (4, 5, 6).

kernel void squared_lengths(int n, global const float3* points, global float* out) {
    const int i = get_global_id(0);
    if (i >= n) return;
    const float3 p = points[i];
    if (i == 1) printf("point %d is (%g, %g, %g)\n", i, p.x, p.y, p.z);
    out[i] = p.x * p.x + p.y * p.y + p.z * p.z;
}
