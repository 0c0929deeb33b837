"""Answers whose verdicts are known. The tests hold the checker to them."""

from opencl_course.exercise.proof import Equivalent, Variant

# Gold needs both local memory and wide loads: each of these lacks one.
NARROW_LOADS = """
kernel void matmul(int m, int n, int k, global const float* a, global const float* b,
                   global float* c) {
    local float tile_of_a[64][17], tile_of_b[16][128];
    const int x0 = get_local_id(0), y0 = get_local_id(1), item = y0 * 16 + x0;
    const int left = get_group_id(0) * 128, top = get_group_id(1) * 64;
    float sums[8][8] = {{0.0f}};
    for (int first = 0; first < k; first += 16) {
#pragma unroll
        for (int i = 0; i < 8; ++i) {
            const int row = 8 * i + item / 16, term = first + item % 16;
            tile_of_a[row][item % 16] = top + row < m && term < k ? a[(top + row) * k + term] : 0;
        }
#pragma unroll
        for (int i = 0; i < 16; ++i) {
            tile_of_b[i][item] =
                first + i < k && left + item < n ? b[(first + i) * n + left + item] : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int i = 0; i < 16; ++i)
#pragma unroll
            for (int y = 0; y < 8; ++y)
#pragma unroll
                for (int x = 0; x < 8; ++x)
                    sums[y][x] += tile_of_a[y0 + 8 * y][i] * tile_of_b[i][x0 + 16 * x];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int y = 0; y < 8; ++y)
#pragma unroll
        for (int x = 0; x < 8; ++x) {
            const int row = top + y0 + 8 * y, column = left + x0 + 16 * x;
            if (row < m && column < n) c[row * n + column] = sums[y][x];
        }
}"""

NO_LOCAL_MEMORY = """
kernel void matmul(int m, int n, int k, global const float* a, global const float* b,
                   global float* c) {
    const int left = get_group_id(0) * 32 + get_local_id(0);
    const int top = get_group_id(1) * 64 + get_local_id(1);
    global const float4 *a4 = (global const float4*)a, *b4 = (global const float4*)b;
    float4 sums[8][2] = {{0.0f}};
    for (int i = 0; i < k / 4; ++i)
#pragma unroll
        for (int x = 0; x < 2; ++x) {
            global const float4* of_b = b4 + i * n + min(left + 16 * x, n / 4 - 1);
#pragma unroll
            for (int y = 0; y < 8; ++y) {
                const float4 of_a = a4[min(top + 8 * y, m - 1) * (k / 4) + i];
                sums[y][x] += of_a.s0 * of_b[0];
                sums[y][x] += of_a.s1 * of_b[n / 4];
                sums[y][x] += of_a.s2 * of_b[n / 4 * 2];
                sums[y][x] += of_a.s3 * of_b[n / 4 * 3];
            }
        }
#pragma unroll
    for (int y = 0; y < 8; ++y)
#pragma unroll
        for (int x = 0; x < 2; ++x) {
            const int row = top + 8 * y, place = left + 16 * x;
            if (row < m && place < n / 4) ((global float4*)c)[row * (n / 4) + place] = sums[y][x];
        }
}"""

VARIANTS = [
    Variant("both tiles, but narrow loads", source=NARROW_LOADS, medal="silver"),
    Variant("wide loads, but no local memory", source=NO_LOCAL_MEMORY, medal="silver"),
    Variant(
        "no second barrier",
        {"barrier(CLK_LOCAL_MEM_FENCE);  // all have used them": ""},
        cause="race",
    ),
]

EQUIVALENTS = [
    Equivalent(
        "Only the room that is never used changes.",
        [
            "a[DEPTH][ROWS / {4 => 3}",
            "a[DEPTH][ROWS / 4 + {1 => 2}]",
            "a[DEPTH][ROWS / 4 + {1 => 0}]",
            "b[DEPTH][COLUMNS / {4 => 3}]",
            "sums[{8 => 9}]",
        ],
    ),
    Equivalent("C ignores the first size of an array parameter.", ["sums[{8 => 7}][2], local"]),
    Equivalent(
        "A place in a tile is under 128.",
        ["{int => short} term", "{int => short} row = done", "{int => short} place"],
    ),
    Equivalent("One more pair of tiles holds only zeros.", ["first {< => <=} k"]),
]
