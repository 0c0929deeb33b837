// What a convolution is, in plain C++. Every other version must match this one to the bit.
#pragma once

#include "host/filter.hpp"
#include "host/image.hpp"

namespace convolution {

using host::Filter;
using host::Image;

// The kernels get these as numbers: see kernels/convolution/rules.cl.
enum class Border { valid, clamp, zero };
enum class Rounding { truncate, nearest };

struct Rules {
    Border border = Border::valid;
    Rounding rounding = Rounding::truncate;
};

// Along one axis: how many output pixels there are, and how far before its own position each
// one's window starts.
inline int output_side(size_t picture_side, size_t filter_side, Border border) {
    return static_cast<int>(picture_side - (border == Border::valid ? filter_side - 1 : 0));
}

inline int anchor(size_t filter_side, Border border) {
    return static_cast<int>(border == Border::valid ? 0 : filter_side / 2);
}

// (x, y) may lie outside the picture.
float pixel_at(const Image& picture, int x, int y, Border border);

std::uint8_t to_byte(float sum, Rounding rounding);

// A black picture of the result's size. Under Border::valid the filter must fit in the picture.
Image blank_output(const Image& picture, const Filter& filter, Border border);

Image convolve(const Image& picture, const Filter& filter, Rules rules);

// The same bits from reordered loops on every core, so that checking a large picture is quick.
Image convolve_by_rows(const Image& picture, const Filter& filter, Rules rules);

}  // namespace convolution
