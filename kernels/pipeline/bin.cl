// Binning: lists for each tile the triangles that touch it, in the order of their submission.
// Appending with atomics would shuffle them, so this is a counting sort. One item takes a *run* of
// consecutive triangles and has a counter of its own for every tile.
#include "edges.cl"

// Whether the tile's best pixel, one of its four corners, is on the inner side.
bool reaches(Edge edge, int column, int row) {
    const int x = column * TILE + (edge.per_x > 0 ? TILE - 1 : 0);
    const int y = row * TILE + (edge.per_y > 0 ? TILE - 1 : 0);
    return value_at(edge, x, y) >= edge.least;
}

bool touches(global const Triangle* t, int column, int row) {
    return reaches(edge_between(t->a, t->b), column, row) &&
           reaches(edge_between(t->b, t->c), column, row) &&
           reaches(edge_between(t->c, t->a), column, row);
}

// Like `assemble`, it runs once to count and once to write.
kernel void bin(int writes, int count, int per_run, int2 tiles, global const Triangle* triangles,
                global const Box* boxes, global uint* counters, global const uint* starts,
                global uint* lists) {
    const int run = get_global_id(0);
    for (int i = run * per_run; i < min(count, (run + 1) * per_run); ++i) {
        const int left = boxes[i].left / TILE, right = boxes[i].right / TILE;
        const int top = boxes[i].top / TILE, bottom = boxes[i].bottom / TILE;
        // A long, slanting triangle misses most tiles of its box.
        const bool is_large = right - left > 1 || bottom - top > 1;
        for (int row = top; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) {
                if (is_large && !touches(triangles + i, column, row)) continue;
                const int tile = row * tiles.x + column;
                const uint place = counters[run * tiles.x * tiles.y + tile]++;
                if (writes) lists[starts[tile] + place] = i;
            }
        }
    }
}

// Between the two: one item per tile turns each run's count into its place in the tile's list.
kernel void place_runs(int tiles, int runs, global uint* counters, global uint* lengths) {
    const int tile = get_global_id(0);
    if (tile >= tiles) return;
    uint length = 0;
    for (int run = 0; run < runs; ++run) {
        const uint count = counters[run * tiles + tile];
        counters[run * tiles + tile] = length;
        length += count;
    }
    lengths[tile] = length;
}
