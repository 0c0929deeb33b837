// The squared length of each point, one point an item. The host packs three floats to a point,
// and vload3 steps by three floats where a float3 pointer would step by four.

kernel void squared_lengths(int n, global const float* points, global float* out) {
    const int i = get_global_id(0);
    if (i >= n) return;
    const float3 p = vload3(i, points);
    out[i] = p.x * p.x + p.y * p.y + p.z * p.z;
}
