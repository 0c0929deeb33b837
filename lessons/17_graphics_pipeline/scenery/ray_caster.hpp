// The reference for frames. It finds each pixel's fragments by another method than the pipeline:
// it solves, in double precision, for where the ray through the pixel meets a triangle. That needs
// no clipping, no tiles and no correction for perspective.
#pragma once

#include <cstdint>

#include "pipeline/frame.hpp"

namespace gfx {

struct Rendering {
    std::vector<std::uint8_t> levels;  // red, green and blue
    std::vector<std::int64_t> counts;  // of the fragments that passed in each draw
};

// Knows what the steps' frames use: triangles, smooth textures, the depth and stencil tests, the
// stencil operation SET, and blending by REPLACE, MULTIPLY and ALPHA.
Rendering cast_rays(const Frame& frame);

}  // namespace gfx
