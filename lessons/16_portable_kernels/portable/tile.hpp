// The CPU back ends cut a region into tiles. Before a body runs on a tile, each image is laid out
// as plain floats with the halo filled in, so the body meets no edge and no pixel type.
#pragma once

#include <cstddef>

#include "portable/backend.hpp"

namespace portable {

// Tiles are padded to a multiple of this many pixels, so SIMD code needs no loop for the rest.
constexpr int most_lanes = 16;

// One image, as seen from one tile.
struct View {
    float* first = nullptr;  // at the tile's top left pixel, component 0
    std::ptrdiff_t step_x = 0;
    std::ptrdiff_t step_y = 0;
    std::ptrdiff_t step_component = 0;
    int components = 0;
    Bounds reach{};
    const ImageUse* use = nullptr;
    const Image* image = nullptr;  // none in a rehearsal

    // For random access, which cannot be laid out ahead: any pixel, with the edge rule applied.
    float sample(int x, int y, int component) const;
};

struct Tile {
    Bounds bounds;
    int passes;
    Axis lane_axis;  // along this axis every view's step is 1
    const View* views;
    const Parameter* parameters;
};

void run_tiles(const Job& job, TileFunction body);

}  // namespace portable
