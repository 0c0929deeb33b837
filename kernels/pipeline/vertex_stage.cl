// The vertex stage: where on the screen does a vertex lie, and what colour has it?
// One item per vertex. No vertex can see another, so all may run at once.
#include "state.h"

float4 transform(Matrix m, float4 v) {
    return (float4)(dot(m.x, v), dot(m.y, v), dot(m.z, v), dot(m.w, v));
}

// A surface is bright where it faces the light, and shines where it faces halfway between the
// light and the viewer (Blinn's model).
float4 lit_colour(float4 colour, float3 normal, const State* state) {
    const float3 halfway = normalize(state->to_light.xyz + (float3)(0, 0, 1));
    const float facing = fmax(dot(normal, state->to_light.xyz), 0.0f);
    const float shine = facing > 0 ? pown(fmax(dot(normal, halfway), 0.0f), SHININESS) : 0;
    const float4 sum = colour * (state->ambient + facing * state->light) + shine * state->highlight;
    return (float4)(clamp(sum.xyz, 0.0f, 1.0f), colour.w);
}

ClipVertex fixed_vertex(Vertex v, const State* state) {
    ClipVertex out;
    out.position = transform(state->projection, transform(state->to_eye, v.position));
    out.coordinates = v.coordinates;
    out.colour = v.colour;
    if (state->lit) {
        out.colour = lit_colour(v.colour, normalize(transform(state->to_eye, v.normal).xyz), state);
    }
    return out;
}

// The host appends the file that defines this, if the pass has one.
ClipVertex vertex_program(Vertex v, float4 uniforms);

kernel void shade_vertices(State state, int first, int count, global const Vertex* vertices,
                           global ClipVertex* shaded) {
    const int i = get_global_id(0);
    if (i >= count) return;
#if HAS_PROGRAM
    shaded[i] = vertex_program(vertices[first + i], state.uniforms);
#else
    shaded[i] = fixed_vertex(vertices[first + i], &state);
#endif
}
