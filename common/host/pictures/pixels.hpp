// From a file's samples to an Image's.
#pragma once

#include "host/image.hpp"

namespace host::pictures {

// A black picture.
Image blank_image(size_t width, size_t height, size_t channels);

// Stores one row of grey (1 sample a pixel), grey and alpha (2), RGB (3) or RGBA (4).
void store_row(const std::uint8_t* samples, size_t samples_per_pixel, size_t y, Image& image);

// A whole picture of such rows.
Image image_from(const std::uint8_t* samples, size_t samples_per_pixel, size_t width, size_t height,
                 size_t channels);

// The nearest of 0..255 to a value in 0..largest.
inline std::uint8_t scale_to_byte(std::uint64_t value, std::uint64_t largest) {
    return static_cast<std::uint8_t>((value * 255 + largest / 2) / largest);
}

}  // namespace host::pictures
