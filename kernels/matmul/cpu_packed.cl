// For a CPU, where a work-group is a thread and local memory is ordinary, cached memory. A group
// is one item, which computes one large block of C with explicit vectors of LANES floats:
//   level-2 cache   DEPTH rows of the block's columns of B, packed into narrow panels
//   level-1 cache   a strip of ROWS rows of A, used against every panel
//   registers       ROWS x VECTORS vectors of sums

#include "native_vector.cl"

#define PANEL (VECTORS * LANES)  // the columns in a panel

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

// `count` may be more than LANES, or less than 0. Missing floats read as zero.
floatn load_up_to(int count, global const float* from) {
    if (count >= LANES) return vloadn(0, from);
    float some[LANES];
    for (int x = 0; x < LANES; ++x) some[x] = x < count ? from[x] : 0.0f;
    return vloadn(0, some);
}

void store_up_to(int count, floatn vector, global float* to) {
    if (count >= LANES) {
        vstoren(vector, 0, to);
        return;
    }
    float some[LANES];
    vstoren(vector, 0, some);
    for (int x = 0; x < count; ++x) to[x] = some[x];
}

// A panel's rows follow one another, so the inner loop reads memory in one straight line.
void pack_panels(local floatn* panels, global const float* b, int n, int width, int depth) {
    for (int i = 0; i < depth; ++i) {
        for (int x = 0; x < width; x += PANEL) {
            local floatn* row = panels + (x / PANEL * (DEPTH + 1) + i) * VECTORS;
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) {
                if (i + 4 < depth) prefetch_line(b + (i + 4) * n + x + v * LANES);
                row[v] = load_up_to(width - x - v * LANES, b + i * n + x + v * LANES);
            }
        }
    }
}

// Below the last row of A the strip repeats that row. Its results are never stored.
void pack_strip(float strip[ROWS][DEPTH], global const float* a, int k, int height, int depth) {
    for (int y = 0; y < ROWS; ++y) {
        global const float* row = a + min(y, height - 1) * k;
        for (int i = 0; i < depth; i += LANES) {
            vstoren(load_up_to(depth - i, row + i), 0, &strip[y][i]);
        }
    }
}

// Nearly all the time is spent here: VECTORS + ROWS loads feed VECTORS x ROWS multiply-adds.
static inline void multiply_panel(floatn sums[ROWS][VECTORS], float strip[ROWS][DEPTH],
                                  local const floatn* panel, int depth) {
#pragma unroll 4
    for (int i = 0; i < depth; ++i) {
#pragma unroll
        for (int y = 0; y < ROWS; ++y) {
#pragma unroll
            for (int v = 0; v < VECTORS; ++v) sums[y][v] += strip[y][i] * panel[i * VECTORS + v];
        }
    }
}

// The first slice of the sum overwrites C, and the later ones add to it.
static inline void store_result(floatn sums[ROWS][VECTORS], global float* c, int n, int height,
                                int width, bool add) {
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

// Requests that will have arrived when the panel is done: its tile of C, and a part of the next
// strip of A.
void prefetch_ahead(global const float* tile_of_c, int n, global const float* next_strip, int k,
                    int panel, int panels) {
    for (int y = 0; y < ROWS; ++y) {
        for (int x = 0; x < PANEL; x += 16) prefetch_line(tile_of_c + y * n + x + 15);
        for (int i = 16 * panel; i < DEPTH; i += 16 * panels) prefetch_line(next_strip + y * k + i);
    }
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void matmul(int m, int n, int k,
                                                                  global const float* restrict a,
                                                                  global const float* restrict b,
                                                                  global float* restrict c,
                                                                  local floatn* panels) {
    const Span columns = span_of_group(0, n, PANEL);
    const Span rows = span_of_group(1, m, ROWS);
    const int width = columns.end - columns.first;
    const int count = (width + PANEL - 1) / PANEL;
    float strip[ROWS][DEPTH];

    for (int start = 0; start < k; start += DEPTH) {
        const int depth = min(DEPTH, k - start);
        pack_panels(panels, b + start * n + columns.first, n, width, depth);
        for (int top = rows.first; top < rows.end; top += ROWS) {
            global const float* from_a = a + top * k + start;
            pack_strip(strip, from_a, k, m - top, depth);
            for (int panel = 0; panel < count; ++panel) {
                global float* tile_of_c = c + top * n + columns.first + panel * PANEL;
                prefetch_ahead(tile_of_c, n, from_a + ROWS * k, k, panel, count);
                floatn sums[ROWS][VECTORS] = {{0.0f}};
                multiply_panel(sums, strip, panels + panel * (DEPTH + 1) * VECTORS, depth);
                store_result(sums, tile_of_c, n, m - top, width - panel * PANEL, start > 0);
            }
        }
    }
}
