// Clipping: cuts a primitive down to the part that the viewer can see, which is where x, y and z
// all lie between -w and w. It comes before the division by w, which would turn whatever is behind
// the viewer inside out.
#include "state.h"

// Each of the six planes can add one corner to a triangle.
enum { PLANES = 6, MOST_CORNERS = 3 + PLANES };

typedef struct {
    ClipVertex corners[MOST_CORNERS];
    int count;
} Polygon;

// Negative outside.
float inside_by(float4 p, int plane) {
    const float along = plane < 2 ? p.z : plane < 4 ? p.x : p.y;
    return plane % 2 == 0 ? p.w + along : p.w - along;
}

bool is_visible(float4 p) {
    return p.x >= -p.w && p.x <= p.w && p.y >= -p.w && p.y <= p.w && p.z >= -p.w && p.z <= p.w;
}

// Always measured from the inner end, so that two triangles which share the edge get the same
// point to the last bit.
ClipVertex crossing(ClipVertex inner, ClipVertex outer, int plane) {
    const float depth_inside = inside_by(inner.position, plane);
    const float t = depth_inside / (depth_inside - inside_by(outer.position, plane));
    inner.position += t * (outer.position - inner.position);
    inner.colour += t * (outer.colour - inner.colour);
    inner.coordinates += t * (outer.coordinates - inner.coordinates);
    return inner;
}

void append(Polygon* polygon, ClipVertex corner) {
    // Rounding can dent a polygon, so that a plane cuts it more than twice.
    if (polygon->count < MOST_CORNERS) polygon->corners[polygon->count++] = corner;
}

// Walks round the polygon, keeps the corners inside and adds one wherever an edge crosses
// (Sutherland and Hodgman). A point or a line is not `closed`: no edge leads back to its start.
void cut(Polygon* polygon, int plane, bool closed) {
    Polygon kept;
    kept.count = 0;
    for (int i = 0; i < polygon->count; ++i) {
        const bool is_last = i + 1 == polygon->count;
        const ClipVertex here = polygon->corners[i];
        const ClipVertex next = polygon->corners[is_last ? 0 : i + 1];
        const bool here_inside = inside_by(here.position, plane) >= 0;
        const bool next_inside = inside_by(next.position, plane) >= 0;
        if (here_inside) append(&kept, here);
        if (here_inside == next_inside || (is_last && !closed)) continue;
        append(&kept, here_inside ? crossing(here, next, plane) : crossing(next, here, plane));
    }
    polygon->count = 0;
    for (int i = 0; i < kept.count; ++i) append(polygon, kept.corners[i]);
}

// NaN fails every comparison, so it fails this one.
bool is_projectable(float4 p) {
    return p.w >= FLT_MIN && fabs(p.x) + fabs(p.y) + fabs(p.z) + p.w < INFINITY;
}

void clip(Polygon* polygon) {
    const bool closed = polygon->count == TRIANGLES;
    bool whole = true;
    for (int i = 0; i < polygon->count; ++i) whole &= is_visible(polygon->corners[i].position);
    if (!whole) {
        for (int i = 0; i < polygon->count; ++i) {
            if (!all(isfinite(polygon->corners[i].position))) polygon->count = 0;
        }
        for (int plane = 0; plane < PLANES; ++plane) cut(polygon, plane, closed);
    }
    for (int i = 0; i < polygon->count; ++i) {
        if (!is_projectable(polygon->corners[i].position)) polygon->count = 0;
    }
}
