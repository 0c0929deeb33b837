// Each item computes ITEM_M x ITEM_N elements of C, whose sums stay in registers. It reads ITEM_M
// values of A and ITEM_N of B from local memory and multiplies each with each: at 8 x 8, that is
// 16 reads for 64 multiply-adds, where one element an item took 128.
// An item's columns lie WIDTH apart, so that neighbouring items still touch neighbouring floats.

#define TILE_M (HEIGHT * ITEM_M)
#define TILE_N (WIDTH * ITEM_N)

// Copies a block of a matrix, with zeros for what lies outside.
void load_tile(local float* tile, int tile_rows, int tile_columns, global const float* matrix,
               int rows, int columns, int top, int left) {
    const int item = get_local_id(1) * WIDTH + get_local_id(0);
    for (int place = item; place < tile_rows * tile_columns; place += WIDTH * HEIGHT) {
        const int row = top + place / tile_columns;
        const int column = left + place % tile_columns;
        tile[place] = row < rows && column < columns ? matrix[row * columns + column] : 0.0f;
    }
}

// An array can live in registers only if every index is known at compile time: hence the unrolling.
void multiply_tiles(float sums[ITEM_M][ITEM_N], local const float* tile_of_a,
                    local const float* tile_of_b) {
    for (int i = 0; i < TILE_K; ++i) {
        float from_b[ITEM_N];
#pragma unroll
        for (int x = 0; x < ITEM_N; ++x) {
            from_b[x] = tile_of_b[i * TILE_N + x * WIDTH + get_local_id(0)];
        }
#pragma unroll
        for (int y = 0; y < ITEM_M; ++y) {
            const float from_a = tile_of_a[(y * HEIGHT + get_local_id(1)) * TILE_K + i];
#pragma unroll
            for (int x = 0; x < ITEM_N; ++x) sums[y][x] += from_a * from_b[x];
        }
    }
}

void store_result(float sums[ITEM_M][ITEM_N], int m, int n, global float* c, int top, int left) {
#pragma unroll
    for (int y = 0; y < ITEM_M; ++y) {
#pragma unroll
        for (int x = 0; x < ITEM_N; ++x) {
            const int row = top + y * HEIGHT + get_local_id(1);
            const int column = left + x * WIDTH + get_local_id(0);
            if (row < m && column < n) c[row * n + column] = sums[y][x];
        }
    }
}

kernel __attribute__((reqd_work_group_size(WIDTH, HEIGHT, 1))) void matmul(int m, int n, int k,
                                                                           global const float* a,
                                                                           global const float* b,
                                                                           global float* c) {
    local float tile_of_a[TILE_M * TILE_K];
    local float tile_of_b[TILE_K * TILE_N];
    const int top = get_group_id(1) * TILE_M;
    const int left = get_group_id(0) * TILE_N;

    float sums[ITEM_M][ITEM_N] = {{0.0f}};
    for (int start = 0; start < k; start += TILE_K) {
        load_tile(tile_of_a, TILE_M, TILE_K, a, m, k, top, start);
        load_tile(tile_of_b, TILE_K, TILE_N, b, k, n, start, left);
        barrier(CLK_LOCAL_MEM_FENCE);
        multiply_tiles(sums, tile_of_a, tile_of_b);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    store_result(sums, m, n, c, top, left);
}
