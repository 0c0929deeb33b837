// The host's view of the structs that it shares with the kernels.
#pragma once

#include <cstddef>
#include <vector>

namespace gfx {

// Laid out as in OpenCL C.
struct alignas(16) float4 {
    float x = 0, y = 0, z = 0, w = 0;
};

// NOLINTNEXTLINE: it is C as well as C++
#include "kernels/pipeline/state.h"

constexpr Matrix identity{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};

// Unlit, untextured triangles that pass every test and replace the colour.
inline State plain_state() {
    State state{};
    state.to_eye = state.projection = identity;
    state.primitive = TRIANGLES;
    state.alpha_test = state.stencil_test = state.depth_test = ALWAYS;
    state.stencil_mask = 255;
    state.write_colour = 1;
    return state;
}

using Mesh = std::vector<Vertex>;

struct Size {
    int width = 0;
    int height = 0;

    size_t columns() const { return static_cast<size_t>(width); }
    size_t rows() const { return static_cast<size_t>(height); }
    size_t pixels() const { return columns() * rows(); }
    bool operator==(const Size& other) const {
        return width == other.width && height == other.height;
    }
};

// Up to here, a float can name every subpixel and an int every channel of every pixel.
constexpr int longest_side = 16384;

// Two triangles from one corner to the other, each from (-1, -1), the top left, to (1, 1).
inline void add_rectangle(Mesh& mesh, float4 from, float4 to, Vertex vertex = {}) {
    for (const int corner : {0, 1, 3, 0, 3, 2}) {
        vertex.position = {corner % 2 == 0 ? from.x : to.x, corner < 2 ? from.y : to.y, from.z, 1};
        mesh.push_back(vertex);
    }
}

}  // namespace gfx
