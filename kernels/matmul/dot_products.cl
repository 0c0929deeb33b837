// If B is one column or A is one row, every value of the matrix is used once. Tiles then have
// nothing to share, and all that counts is reading memory at full speed. So each element of C is
// simply a dot product, which a column of the work-group shares: its items take turns along the
// sum, and then add up their parts as a tree. A wide group reads along the rows of B. A group one
// item wide reads along a row of A.

#define BATCH 16

// If B's rows are whole float4s, the host defines FOUR_COLUMNS, and an item takes that many.
#ifdef FOUR_COLUMNS
typedef float4 Columns;
#define matmul matmul_by_fours  // it needs another range, so it must not pass for the other
#else
typedef float Columns;
#endif

// This item's terms: `first`, and every `step`-th after it. Memory is kept busy only if an item has
// a whole batch of loads under way. So each iteration uses the values that the one before asked
// for.
Columns part_of_sum(global const float* restrict row, global const Columns* restrict column,
                    int pitch, int k, int first, int step) {
    Columns sum = 0.0f;
    float from_a[BATCH] = {0.0f};
    Columns from_b[BATCH] = {0.0f};
    int i = first;
#pragma unroll 1
    for (; i + (BATCH - 1) * step < k; i += BATCH * step) {
#pragma unroll
        for (int j = 0; j < BATCH; ++j) {
            sum += from_a[j] * from_b[j];
            from_a[j] = row[i + j * step];
            from_b[j] = column[(i + j * step) * pitch];
        }
    }
#pragma unroll
    for (int j = 0; j < BATCH; ++j) sum += from_a[j] * from_b[j];
    for (; i < k; i += step) sum += row[i] * column[i * pitch];
    return sum;
}

kernel void matmul(int m, int n, int k, global const float* restrict a,
                   global const Columns* restrict b, global Columns* restrict c,
                   local Columns* parts) {
    const int pitch = n / vec_step(Columns);
    const int width = get_local_size(0);
    const int height = get_local_size(1);
    const int groups_across = (pitch + width - 1) / width;
    const int row = get_group_id(0) / groups_across;
    const int column = get_group_id(0) % groups_across * width + get_local_id(0);

    // An item beyond the last column repeats that one, since it must still reach the barriers.
    const int y = get_local_id(1);
    local Columns* own = parts + y * width + get_local_id(0);
    *own = part_of_sum(a + row * k, b + min(column, pitch - 1), pitch, k, y, height);
    for (int distance = 1; distance < height; distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if ((y & (2 * distance - 1)) == 0 && y + distance < height) *own += own[distance * width];
    }
    if (y == 0 && column < pitch) c[row * pitch + column] = *own;
}
