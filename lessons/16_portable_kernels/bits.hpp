// Compares pictures by their bits: -0 is not 0 here, and a NaN equals the same NaN.
#pragma once

#include "portable/image.hpp"

// FNV-1a of the image's bytes, plane after plane, as 16 hexadecimal digits.
std::string hash_of(const portable::Image& image);

// The pixels in which any component differs. The descriptions must match.
size_t differing_pixels(const portable::Image& a, const portable::Image& b);

// Fills an image with what no right result holds.
void poison(const portable::Image& image, bool first_round);
