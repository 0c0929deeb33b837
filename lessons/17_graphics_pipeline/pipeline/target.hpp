// What a pass reads from, and what it draws into.
#pragma once

#include "cl_helper/cl_helper.hpp"
#include "pipeline/state.hpp"

namespace gfx {

struct Texture {
    clh::Buffer<float> texels{};
    Size size{};
    int channels = 1;  // or 4
};

// Colours are floats either way. With `bytes` they are clamped and rounded as a screen's are.
enum class Format { bytes, floats };

struct Target {
    Target(const clh::Runtime& runtime, Size extent, Format colour_format)
        : size(fitting(extent)),
          format(colour_format),
          colour(runtime, 4 * size.pixels()),
          depth(runtime, size.pixels()),
          stencil(runtime, size.pixels()) {}

    // For a later pass to read. No copy is made.
    Texture as_texture() const { return {colour, size, 4}; }

    Size size;
    Format format;
    clh::Buffer<float> colour;
    clh::Buffer<float> depth;
    clh::Buffer<cl_uchar> stencil;

private:
    static Size fitting(Size extent) {
        if (extent.width <= longest_side && extent.height <= longest_side) return extent;
        throw clh::Unsupported("A target of " + std::to_string(extent.width) + "x" +
                               std::to_string(extent.height) +
                               " pixels is too large: a side may be " +
                               std::to_string(longest_side) + ". Try a smaller size.");
    }
};

struct Pass {
    State state = plain_state();
    Texture first{};
    Texture second{};
    // Files: full paths, or from the course's root. "" is the fixed-function stage.
    std::string vertex_program{};
    std::string fragment_program{};
};

}  // namespace gfx
