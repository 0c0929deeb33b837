// NVIDIA's tensor-core instruction, reached through inline PTX. The 32 items of a warp call it
// together, and together they hold the three small matrices of D = A B + C. An item's part of a
// matrix is its fragment. The item in lane 4 g + t holds:
//
//   A, 16 x 16 halves   x: (g, 2t)   y: (g + 8, 2t)   z: (g, 2t + 8)   w: (g + 8, 2t + 8)
//   B, 16 x 8 halves    x: (2t, g)   y: (2t + 8, g)
//   C, 16 x 8 floats    x, y: (g, 2t), (g, 2t + 1)    z, w: (g + 8, 2t), (g + 8, 2t + 1)
//
// Each word of A and B holds two halves: the one named, and the next one along the sum.

int lane_g(void) {
    return get_local_id(0) % 32 / 4;
}

int lane_t(void) {
    return get_local_id(0) % 4;
}

float4 mma_half(uint4 a, uint2 b, float4 c) {
    float x, y, z, w;
    __asm__("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
            : "=f"(x), "=f"(y), "=f"(z), "=f"(w)
            : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y), "f"(c.x), "f"(c.y),
              "f"(c.z), "f"(c.w));
    return (float4)(x, y, z, w);
}

// A word holds one TF32 number, so the sum is 8 long: read t for 2t in A and B, and + 4 for + 8.
float4 mma_tf32(uint4 a, uint2 b, float4 c) {
    float x, y, z, w;
    __asm__("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
            "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
            : "=f"(x), "=f"(y), "=f"(z), "=f"(w)
            : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y), "f"(c.x), "f"(c.y),
              "f"(c.z), "f"(c.w));
    return (float4)(x, y, z, w);
}

void store_pair(float2 pair, int m, int n, global float* c, int row, int column) {
    if (row >= m || column >= n) return;
    global float* to = c + row * n + column;
    if (n % 2 == 0) {
        *(global float2*)to = pair;
    } else {
        to[0] = pair.x;
        if (column + 1 < n) to[1] = pair.y;
    }
}

// Stores the 16 x 8 block of C whose corner is (top, left).
void store_fragment(float4 sums, int m, int n, global float* c, int top, int left) {
    store_pair(sums.lo, m, n, c, top + lane_g(), left + 2 * lane_t());
    store_pair(sums.hi, m, n, c, top + lane_g() + 8, left + 2 * lane_t());
}
