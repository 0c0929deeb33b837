// The end of the pipeline: three tests decide whether a fragment counts, and blending merges it
// into its pixel. This is the only place where anything is remembered.
#include "fragment.cl"
#include "state.h"

typedef struct {
    float4 colour;
    float depth;
    int stencil;  // 0 to 255
} Pixel;

bool passes(int test, int incoming, int stored) {
    return (test & (incoming < stored ? LESS : incoming == stored ? EQUAL : GREATER)) != 0;
}

// An int that sorts as the float does. Some devices take the tiniest floats for 0; none does that
// to an int.
int rank_of(float value) {
    const int bits = as_int(value);
    return bits < 0 ? INT_MIN - bits : bits;
}

int updated_stencil(int operation, int stencil, int reference) {
    switch (operation) {
        case ZERO:
            return 0;
        case SET:
            return reference & 255;
        case INCREMENT:
            return min(stencil + 1, 255);
        case DECREMENT:
            return max(stencil - 1, 0);
        case INVERT:
            return stencil ^ 255;
        case INCREMENT_WRAP:
            return (stencil + 1) & 255;
        case DECREMENT_WRAP:
            return (stencil - 1) & 255;
        default:
            return stencil;
    }
}

// The nearest of the levels 0 to 255. A float as large as 2^23 has no room for a fraction, so
// adding that rounds.
float4 levels_of(float4 colour) {
    const float4 positive = colour > 0 ? colour : 0;
    return ((positive < 1 ? positive : 1) * 255 + 0x1p23f) - 0x1p23f;
}

// What a target of one byte a channel can hold.
float4 in_bytes(float4 colour) {
    return levels_of(colour) * (1.0f / 255);
}

float4 boolean(int truth_table, float4 incoming, float4 stored) {
    const int4 a = convert_int4(levels_of(incoming)), b = convert_int4(levels_of(stored));
    int4 bits = 0;
    if (truth_table & 1) bits |= a & b;
    if (truth_table & 2) bits |= a & ~b;
    if (truth_table & 4) bits |= ~a & b;
    if (truth_table & 8) bits |= ~a & ~b;
    return convert_float4(bits & 255) * (1.0f / 255);
}

float4 blended(const State* state, float4 incoming, float4 stored) {
    switch (state->blend) {
        case ADD:
            return stored + incoming;
        case SUBTRACT:
            return stored - incoming;
        case MULTIPLY:
            return stored * incoming;
        case MINIMUM:
            return incoming < stored ? incoming : stored;
        case MAXIMUM:
            return incoming > stored ? incoming : stored;
        case ALPHA:
            return stored + incoming.w * (incoming - stored);
        case BOOLEAN:
            return boolean(state->truth_table, incoming, stored);
        default:
            return incoming;
    }
}

// Returns whether the fragment passed.
bool merge(Fragment f, local Pixel* pixel, const State* state, bool bytes) {
    const float4 colour = bytes ? in_bytes(f.colour) : f.colour;
    if (!passes(state->alpha_test, rank_of(colour.w), rank_of(state->alpha_reference)))
        return false;

    const int mask = state->stencil_mask, reference = state->stencil_reference;
    const bool stencil_ok = passes(state->stencil_test, reference & mask, pixel->stencil & mask);
    const bool depth_ok = passes(state->depth_test, rank_of(f.depth), rank_of(pixel->depth));
    const int operation = !stencil_ok ? state->on_stencil_fail
                          : !depth_ok ? state->on_depth_fail
                                      : state->on_pass;
    if (operation != KEEP) pixel->stencil = updated_stencil(operation, pixel->stencil, reference);
    if (!stencil_ok || !depth_ok) return false;

    if (state->write_depth) pixel->depth = f.depth;
    if (state->write_colour) {
        const float4 result = blended(state, colour, pixel->colour);
        pixel->colour = bytes && state->blend != REPLACE ? in_bytes(result) : result;
    }
    return true;
}
