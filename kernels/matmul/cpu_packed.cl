// For a CPU, where a work-group is a thread and local memory is ordinary, cached memory. A group
// is one item, which computes one large block of C with explicit vectors of LANES floats. The sum
// is cut into slices of DEPTH terms, and each level of the memory holds a piece of a slice:
//   level-3 cache   the group's rows of A, or a compact copy if they are read often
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
    int first;
    int end;
} Span;

// This group's part of `count` rows or columns, in whole steps. Parts differ by a step at most.
Span span_of_group(int dimension, int count, int step) {
    const long steps = (count + step - 1) / step;
    const long group = get_group_id(dimension);
    const long groups = get_num_groups(dimension);
    const Span span = {steps * group / groups * step,
                       min((long)count, steps * (group + 1) / groups * step)};
    return span;
}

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

void copy_strip(global float* restrict to, int pitch, global const float* restrict a, int k,
                int height, int depth) {
    for (int y = 0; y < height; ++y) {
        for (int i = 0; i < depth; ++i) to[y * pitch + i] = a[y * k + i];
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

// Meanwhile it asks for the panel's next rows and, a little at a time, for a row of the next strip.
INLINE void multiply_panel(floatn sums[ROWS][VECTORS], global const float** rows_of_a,
                           local const floatn* panel, int vectors, int depth,
                           global const float* next_row) {
    long i = 0;
#pragma unroll 1
    for (; i + 8 <= depth; i += 8) {
        prefetch_line(next_row + i);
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
INLINE void store_result(floatn sums[ROWS][VECTORS], global float* c, int n, int height, int width,
                         bool add) {
#pragma unroll
    for (int y = 0; y < ROWS; ++y) {
#pragma unroll
        for (int v = 0; v < VECTORS; ++v) {
            if (y >= height) continue;
            global float* to = c + y * n + v * LANES;
            const int count = width - v * LANES;
            store_up_to(count, add ? sums[y][v] + load_up_to(count, to) : sums[y][v], to);
        }
    }
}

typedef struct {
    global const float* first_row;
    int pitch;
} Rows;

INLINE void multiply_strip(Rows strip, Rows next_strip, local const floatn* panels, global float* c,
                           int n, int height, int width, int depth, bool add) {
    // Below the last row of A the strip repeats that row. Those sums are never stored.
    global const float* rows_of_a[ROWS];
#pragma unroll
    for (int y = 0; y < ROWS; ++y)
        rows_of_a[y] = strip.first_row + min(y, height - 1) * strip.pitch;

    for (int p = 0; p * PANEL < width; ++p, c += PANEL) {
        for (long y = 0; y < ROWS; ++y) {
            for (int x = 0; x < PANEL; x += 16) prefetch_line(c + y * n + x + 15);
        }
        floatn sums[ROWS][VECTORS] = {{0.0f}};
        global const float* next_row =
            next_strip.first_row + min(p, ROWS - 1) * (long)next_strip.pitch;
        // The last panel may be narrower. Unrolled, this gives each width a loop of its own, which
        // multiplies no vector that is all padding.
        const int needed = min(VECTORS, (width - p * PANEL + LANES - 1) / LANES);
#pragma unroll
        for (int vectors = 1; vectors <= VECTORS; ++vectors) {
            if (vectors != needed) continue;
            multiply_panel(sums, rows_of_a, panels + p * PANEL_VECTORS, vectors, depth, next_row);
        }
        // With constant sizes, the tests for an edge compile to nothing.
        if (height == ROWS && (p + 1) * PANEL <= width) {
            store_result(sums, c, n, ROWS, PANEL, add);
        } else {
            store_result(sums, c, n, height, width - p * PANEL, add);
        }
    }
}

// `copies` has m rows of `pitch` floats for each column of groups.
kernel __attribute__((reqd_work_group_size(1, 1, 1))) void matmul(
    int m, int n, int k, global const float* restrict a, global const float* restrict b,
    global float* restrict c, int pitch, global float* restrict copies) {
    local floatn panels[PANELS * PANEL_VECTORS];
    const Span columns = span_of_group(0, n, PANEL);
    const Span rows = span_of_group(1, m, ROWS);
    global float* copy_of_a = copies + get_group_id(0) * m * pitch;
    const bool copy_pays = columns.end - columns.first > 10 * PANELS * PANEL;  // it is read often

    for (int start = 0; start < k; start += DEPTH) {
        const int depth = min(DEPTH, k - start);
        for (int left = columns.first; left < columns.end; left += PANELS * PANEL) {
            const int width = min(PANELS * PANEL, columns.end - left);
            pack_panels(panels, b + start * n + left, n, width, depth);
            for (int top = rows.first; top < rows.end; top += ROWS) {
                const int height = min(ROWS, m - top);
                global const float* original = a + top * k + start;
                global float* copy = copy_of_a + top * pitch;
                const bool is_first = left == columns.first;
                if (copy_pays && is_first) copy_strip(copy, pitch, original, k, height, depth);
                const Rows strip = copy_pays ? (Rows){copy, pitch} : (Rows){original, k};
                const Rows next = copy_pays && !is_first ? (Rows){copy + ROWS * pitch, pitch}
                                                         : (Rows){original + (long)ROWS * k, k};
                multiply_strip(strip, next, panels, c + top * n + left, n, height, width, depth,
                               start > 0);
            }
        }
    }
}
