// Rasterises, shades and merges. One work-group per tile, which it keeps in local memory while it
// works through the tile's list. Every pixel belongs to one item, so it meets its fragments in
// order, with no atomics and no barrier. On a GPU an item owns one pixel; on a CPU, the whole tile.
#include "edges.cl"
#include "merge.cl"

// All that stays the same during a pass.
typedef struct {
    const State* state;
    Texture first, second;
    bool bytes;
} Pass;

Fragment fixed_fragment(Fragment f, const Pass* pass) {
    if (pass->state->texturing == UNTEXTURED) return f;
    const bool smooth = pass->state->smooth_textures;
    float4 texel = look_up(pass->first, f.coordinates, smooth);
    if (pass->state->texturing == DEPENDENT) texel = look_up(pass->second, texel.xy, smooth);
    f.colour *= texel;
    return f;
}

Fragment shaded(Fragment f, const Pass* pass) {
#if HAS_PROGRAM
    return fragment_program(f, pass->first, pass->second, pass->state->uniforms);
#else
    return fixed_fragment(f, pass);
#endif
}

// `b` and `c` are the shares of those corners on the screen. On the surface itself, a far corner
// has less than it seems to have, so each share is divided by its corner's w.
Fragment interpolated(const Triangle* t, float b, float c) {
    const float total = (1 - b - c) * t->a.inverse_w + b * t->b.inverse_w + c * t->c.inverse_w;
    b *= t->b.inverse_w / total;
    c *= t->c.inverse_w / total;

    Fragment f;
    f.colour = t->a.colour + b * (t->b.colour - t->a.colour) + c * (t->c.colour - t->a.colour);
    f.coordinates.x = t->a.s + b * (t->b.s - t->a.s) + c * (t->c.s - t->a.s);
    f.coordinates.y = t->a.t + b * (t->b.t - t->a.t) + c * (t->c.t - t->a.t);
    f.discard = false;
    return f;
}

// A fragment that will fail the depth test and leave no trace need not be shaded. A program may
// change the depth, so with one there is no telling.
bool is_hidden(float depth, local const Pixel* pixel, const State* state) {
    return !HAS_PROGRAM && state->on_stencil_fail == KEEP && state->on_depth_fail == KEEP &&
           !passes(state->depth_test, rank_of(depth), rank_of(pixel->depth));
}

// Items take turns along each side of the tile. This is the first of ours from `start` on.
int first_owned(int start, int dimension) {
    const uint items = get_local_size(dimension);
    return start + (get_local_id(dimension) + items - (uint)start % items) % items;
}

// `part` is the triangle's box within the tile. Returns how many fragments passed.
uint rasterise(Triangle t, int4 part, int2 origin, local Pixel* tile, const Pass* pass) {
    const Edge ab = edge_between(t.a, t.b), bc = edge_between(t.b, t.c),
               ca = edge_between(t.c, t.a);
    const float per_area = 1.0f / twice_the_area(t.a, t.b, t.c);
    uint passed = 0;
    for (int row = part.y; row <= part.w; row += get_local_size(1)) {
        for (int column = part.x; column <= part.z; column += get_local_size(0)) {
            const int x = origin.x + column, y = origin.y + row;
            const long to_a = value_at(bc, x, y), to_b = value_at(ca, x, y);
            const long to_c = value_at(ab, x, y);
            if (((to_a - bc.least) | (to_b - ca.least) | (to_c - ab.least)) < 0) continue;

            // The edge values are areas, and so also each corner's share in this pixel.
            const float b = to_b * per_area, c = to_c * per_area;
            const float depth =
                t.a.depth + b * (t.b.depth - t.a.depth) + c * (t.c.depth - t.a.depth);
            local Pixel* pixel = tile + row * TILE + column;
            if (is_hidden(depth, pixel, pass->state)) continue;

            Fragment f = interpolated(&t, b, c);
            f.pixel = (int2)(x, y);
            f.depth = depth;
            f = shaded(f, pass);
            if (!f.discard) passed += merge(f, pixel, pass->state, pass->bytes);
        }
    }
    return passed;
}

typedef struct {
    global float4* colour;
    global float* depth;
    global uchar* stencil;
    int2 size;
} Target;

// Copies this item's pixels into the tile, or back.
void exchange(Target target, int2 origin, local Pixel* tile, bool back) {
    const int2 extent = min(target.size - origin, (int2)(TILE));
    for (int row = get_local_id(1); row < extent.y; row += get_local_size(1)) {
        for (int column = get_local_id(0); column < extent.x; column += get_local_size(0)) {
            const int i = (origin.y + row) * target.size.x + origin.x + column;
            local Pixel* pixel = tile + row * TILE + column;
            if (back) {
                target.colour[i] = pixel->colour;
                target.depth[i] = pixel->depth;
                target.stencil[i] = pixel->stencil;
            } else {
                pixel->colour = target.colour[i];
                pixel->depth = target.depth[i];
                pixel->stencil = target.stencil[i];
            }
        }
    }
}

kernel void shade_tiles(State state, global const Triangle* triangles, global const Box* boxes,
                        global const uint* starts, global const uint* lists,
                        global const float* first, int4 first_shape, global const float* second,
                        int4 second_shape, int2 size, int bytes, global float* colour,
                        global float* depth, global uchar* stencil, int counts,
                        global uint* passed_by_tile) {
    local Pixel tile[TILE * TILE];
    const int index = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    const uint start = starts[index], end = starts[index + 1];
    if (start == end) return;

    const int2 origin = (int2)(get_group_id(0) * TILE, get_group_id(1) * TILE);
    const Target target = {(global float4*)colour, depth, stencil, size};
    const Pass pass = {&state,
                       {first, first_shape.x, first_shape.y, first_shape.z},
                       {second, second_shape.x, second_shape.y, second_shape.z},
                       bytes != 0};
    exchange(target, origin, tile, false);
    uint passed = 0;
    for (uint i = start; i < end; ++i) {
        const Box box = boxes[lists[i]];
        const int4 part = {
            first_owned(max(box.left - origin.x, 0), 0), first_owned(max(box.top - origin.y, 0), 1),
            min(box.right - origin.x, TILE - 1), min(box.bottom - origin.y, TILE - 1)};
        if (part.x > part.z || part.y > part.w) continue;
        passed += rasterise(triangles[lists[i]], part, origin, tile, &pass);
    }
    exchange(target, origin, tile, true);
    if (counts && passed > 0) atomic_add(passed_by_tile + index, passed);
}
