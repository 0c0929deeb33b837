// Turns each primitive into triangles on the screen: none if it is hidden, several if clipping
// added corners. One item per primitive. It runs twice, to count and then to write, with a scan
// between, so the triangles come out in the order of their primitives.
#include "clip.cl"
#include "edges.cl"

int to_subpixels(float from_minus_one_to_one, int pixels) {
    const float fraction = 0.5f * from_minus_one_to_one + 0.5f;
    const float on_screen = fraction < 0 ? 0 : fraction > 1 ? 1 : fraction;
    return (int)(on_screen * (pixels * SUBPIXELS) + 0.5f);
}

// Dividing by w is what makes far things small.
Corner project(ClipVertex v, int2 size) {
    Corner corner;
    corner.inverse_w = 1 / v.position.w;
    corner.x = to_subpixels(v.position.x * corner.inverse_w, size.x);
    corner.y = to_subpixels(v.position.y * corner.inverse_w, size.y);
    corner.depth = 0.5f * v.position.z * corner.inverse_w + 0.5f;
    corner.colour = v.colour;
    corner.s = v.coordinates.x;
    corner.t = v.coordinates.y;
    return corner;
}

Corner moved(Corner corner, int dx, int dy) {
    corner.x += dx;
    corner.y += dy;
    return corner;
}

// The first pixel whose centre is at or after a place, which may lie half a pixel off the screen.
int first_pixel_from(int subpixel) {
    return (subpixel + SUBPIXELS / 2 + SUBPIXELS - 1) / SUBPIXELS - 1;
}

typedef struct {
    int2 size;
    global Triangle* triangles;
    global Box* boxes;
    bool writes;
    uint next;
} Sink;

void emit(Sink* sink, Corner a, Corner b, Corner c) {
    Box box;
    box.left = max(first_pixel_from(min(a.x, min(b.x, c.x))), 0);
    box.top = max(first_pixel_from(min(a.y, min(b.y, c.y))), 0);
    box.right = min(first_pixel_from(max(a.x, max(b.x, c.x))), sink->size.x) - 1;
    box.bottom = min(first_pixel_from(max(a.y, max(b.y, c.y))), sink->size.y) - 1;
    const long area = twice_the_area(a, b, c);
    if (area == 0 || box.left > box.right || box.top > box.bottom) return;
    if (sink->writes) {
        sink->boxes[sink->next] = box;
        sink->triangles[sink->next].a = a;
        sink->triangles[sink->next].b = area > 0 ? b : c;
        sink->triangles[sink->next].c = area > 0 ? c : b;
    }
    ++sink->next;
}

// A small triangle round the centre of the point's pixel.
void emit_point(Sink* sink, Corner p) {
    p = moved(p, -(p.x % SUBPIXELS), -(p.y % SUBPIXELS));
    emit(sink, p, moved(p, SUBPIXELS, SUBPIXELS / 2), moved(p, SUBPIXELS / 2, SUBPIXELS));
}

// A ribbon one pixel high, or one pixel wide if the line is steep.
void emit_line(Sink* sink, Corner p, Corner q) {
    const bool is_steep = abs(q.y - p.y) > abs(q.x - p.x);
    const int dx = is_steep ? SUBPIXELS / 2 : 0, dy = SUBPIXELS / 2 - dx;
    emit(sink, moved(p, -dx, -dy), moved(q, -dx, -dy), moved(q, dx, dy));
    emit(sink, moved(p, -dx, -dy), moved(q, dx, dy), moved(p, dx, dy));
}

// The first run leaves each primitive's count in `places`, which the scan turns into its place.
kernel void assemble(int writes, int primitive, int count, int2 size,
                     global const ClipVertex* shaded, global uint* places,
                     global Triangle* triangles, global Box* boxes) {
    const int i = get_global_id(0);
    if (i >= count) return;

    Polygon polygon;
    polygon.count = primitive;
    for (int k = 0; k < primitive; ++k) polygon.corners[k] = shaded[i * primitive + k];
    clip(&polygon);

    Sink sink = {size, triangles, boxes, writes != 0, writes ? places[i] : 0};
    if (polygon.count >= primitive) {
        const Corner first = project(polygon.corners[0], size);
        if (primitive == POINTS) emit_point(&sink, first);
        Corner previous = first;
        for (int k = 1; k < polygon.count; ++k) {
            const Corner corner = project(polygon.corners[k], size);
            if (primitive == LINES) emit_line(&sink, first, corner);
            if (k >= 2) emit(&sink, first, previous, corner);  // a fan round the first corner
            previous = corner;
        }
    }
    if (!writes) places[i] = sink.next;
}
