// For a CPU, where a work-group is a thread and local memory is ordinary, cached memory. A group
// is one item, which takes one block of C after another from a list, and computes it with explicit
// vectors of LANES floats. The sum is cut into slices of DEPTH terms, and each level of the memory
// holds a piece of a slice:
//   level-2 cache   PANELS narrow panels of B, packed
//   level-1 cache   a strip of ROWS rows of A, used against every panel
//   registers       ROWS x VECTORS vectors of sums

#include "native_vector.cl"

#define PANEL (VECTORS * LANES)  // the columns in a panel
#define PANEL_VECTORS \
    ((DEPTH + 1) * VECTORS)  // a spare row keeps panels from colliding in the cache
#define INLINE \
    static inline __attribute__((always_inline))  // or the sums would leave the registers

typedef struct {
    int left, right;  // at most PANELS panels apart
    int top, bottom;
} Block;

// A panel's rows follow one another, so the inner loop reads memory in one straight line.
void pack_panels(local floatn* panels, global const float* b, int n, int width, int depth) {
    for (int i = 0; i < depth; ++i) {
        for (int x = 0; x < width; x += PANEL) {
            local floatn* row = panels + x / PANEL * PANEL_VECTORS + i * VECTORS;
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                global const float* from = b + i * n + x + v * LANES;
                prefetch_line(from + 12L * n);
                row[v] = load_up_to(width - x - v * LANES, from);
            }
        }
    }
}

// Nearly all the time is spent here: VECTORS + ROWS loads feed VECTORS x ROWS multiply-adds.
INLINE void add_term(floatn sums[ROWS][VECTORS], global const float** rows_of_a,
                     local const floatn* panel, int vectors, long i) {
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) {
            if (v < vectors) sums[y][v] += rows_of_a[y][i] * panel[i * VECTORS + v];
        }
    }
}

// The panels share the work of prefetching the next strip of A.
enum { rows_per_panel = (ROWS + PANELS - 1) / PANELS };

// Meanwhile it asks for the panel's next rows and, a little at a time, for its part of that strip.
// Without the prefetches between them, a compiler mixes the unrolled terms and spills the sums.
INLINE void multiply_panel(floatn sums[ROWS][VECTORS], global const float** rows_of_a,
                           local const floatn* panel, int vectors, int depth,
                           global const float* next_rows, long k) {
    long i = 0;
#pragma unroll 1
    for (; CAN_PREFETCH && i + 8 <= depth; i += 8) {
#pragma unroll
        for (int y = 0; y < rows_per_panel; ++y) prefetch_line(next_rows + y * k + i);
#pragma unroll
        for (int j = 0; j < 8; ++j) {
            prefetch_address((size_t)(panel + (i + j + 8) * VECTORS));
            add_term(sums, rows_of_a, panel, vectors, i + j);
        }
    }
#pragma unroll 1
    for (; i < depth; ++i) add_term(sums, rows_of_a, panel, vectors, i);
}

// The first slice of the sum overwrites C, and the later ones add to it.
INLINE void store_tile(floatn sums[ROWS][VECTORS], global float* c, int n, bool add) {
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) {
            vstoren(add ? sums[y][v] + vloadn(v, c + y * n) : sums[y][v], v, c + y * n);
        }
    }
}

// The same for a tile that overhangs C. Registers cannot be indexed by a variable, so it works on a
// copy of the sums.
INLINE void store_edge(floatn sums[ROWS][VECTORS], global float* c, int n, int height, int width,
                       bool add) {
    floatn copy[ROWS * VECTORS];
#pragma unroll
    for (int i = 0; i < ROWS * VECTORS; ++i) copy[i] = sums[i / VECTORS][i % VECTORS];
#pragma unroll 1
    for (int i = 0; i < height * VECTORS; ++i) {
        const int x = i % VECTORS * LANES;
        if (x >= width) continue;
        global float* to = c + i / VECTORS * n + x;
        store_up_to(width - x, add ? copy[i] + load_up_to(width - x, to) : copy[i], to);
    }
}

INLINE void multiply_strip(global const float* a, int k, local const floatn* panels,
                           global float* c, int n, int height, int width, int depth, bool add) {
    // Below the last row of A the strip repeats that row. Those sums are never stored.
    global const float* rows_of_a[ROWS];
#pragma unroll
    for (int y = 0; y < ROWS; ++y) rows_of_a[y] = a + min(y, height - 1) * k;

    for (int p = 0; p * PANEL < width; ++p, c += PANEL) {
        for (long y = 0; y < ROWS; ++y) {
            for (int x = 0; x < PANEL; x += 16) prefetch_line(c + y * n + x + 15);
        }
        floatn sums[ROWS][VECTORS] = {{0.0f}};
        global const float* next_rows = a + (long)(ROWS + p * rows_per_panel % ROWS) * k;
        // The last panel may be narrower. Unrolled, this gives each width a loop of its own, which
        // multiplies no vector that is all padding.
        const int needed = min(VECTORS, (width - p * PANEL + LANES - 1) / LANES);
#pragma unroll
        for (int vectors = 1; vectors <= VECTORS; ++vectors) {
            if (vectors != needed) continue;
            multiply_panel(sums, rows_of_a, panels + p * PANEL_VECTORS, vectors, depth, next_rows,
                           k);
        }
        if (height == ROWS && (p + 1) * PANEL <= width) {
            store_tile(sums, c, n, add);
        } else {
            store_edge(sums, c, n, height, width - p * PANEL, add);
        }
    }
}

// The number of a block that no other group has taken, or -1 if none is left. Every group draws
// one number too many, and the last to do so sets the counter back for the next launch.
int take_block(volatile global int* counter, int count) {
    const int number = atomic_inc(counter);
    if (number == count + get_num_groups(0) - 1) atomic_xchg(counter, 0);
    return number < count ? number : -1;
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void matmul(
    int m, int n, int k, global const float* restrict a, global const float* restrict b,
    global float* restrict c, global const Block* restrict blocks, int count,
    volatile global int* counter) {
    local floatn panels[PANELS * PANEL_VECTORS];
    for (int number; (number = take_block(counter, count)) >= 0;) {
        const Block block = blocks[number];
        const int width = block.right - block.left;
        for (int start = 0; start < k; start += DEPTH) {
            const int depth = min(DEPTH, k - start);
            pack_panels(panels, b + start * n + block.left, n, width, depth);
            for (int top = block.top; top < block.bottom; top += ROWS) {
                multiply_strip(a + top * k + start, k, panels, c + top * n + block.left, n,
                               min(ROWS, m - top), width, depth, start > 0);
            }
        }
    }
}
