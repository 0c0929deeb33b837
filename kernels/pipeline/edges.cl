// Which pixels does a triangle cover? Those whose centres lie on the inner side of all three
// edges. Corners are whole numbers of subpixels, so the answer is exact, on every device.
#include "state.h"

// At pixel (x, y) it has the value at_origin + x * per_x + y * per_y: twice the area of the
// triangle that the edge forms with the pixel's centre, positive on the inner side.
typedef struct {
    long at_origin, per_x, per_y;
    long least;  // the least value that counts as inside
} Edge;

// The fill rule. A centre exactly on an edge belongs to the triangle for which that is a top or a
// left edge. Its neighbour walks the same edge the other way, so exactly one of the two takes it.
Edge edge_between(Corner from, Corner to) {
    const long dx = to.x - from.x, dy = to.y - from.y;
    const bool is_top_or_left = dy < 0 || (dy == 0 && dx > 0);
    Edge edge;
    edge.at_origin = dx * (SUBPIXELS / 2 - from.y) - dy * (SUBPIXELS / 2 - from.x);
    edge.per_x = -dy * SUBPIXELS;
    edge.per_y = dx * SUBPIXELS;
    edge.least = is_top_or_left ? 0 : 1;
    return edge;
}

long value_at(Edge edge, int x, int y) {
    return edge.at_origin + x * edge.per_x + y * edge.per_y;
}

// Positive if the corners run clockwise.
long twice_the_area(Corner a, Corner b, Corner c) {
    return (long)(b.x - a.x) * (c.y - a.y) - (long)(b.y - a.y) * (c.x - a.x);
}
