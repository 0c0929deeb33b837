#include "host/pictures/pixels.hpp"

#include <cstring>

namespace host::pictures {
namespace {

std::uint32_t over_white(std::uint32_t value, std::uint32_t alpha) {
    return (value * alpha + 255 * (255 - alpha) + 127) / 255;
}

// Rec. 601: 0.299, 0.587 and 0.114 in 65536ths. They add up to one, so grey stays as it is.
std::uint32_t luma(const std::uint32_t (&rgb)[3]) {
    return (19595 * rgb[0] + 38470 * rgb[1] + 7471 * rgb[2] + 32768) >> 16;
}

}  // namespace

Image blank_image(size_t width, size_t height, size_t channels) {
    return {width, height, channels, std::vector<std::uint8_t>(width * height * channels)};
}

void store_row(const std::uint8_t* samples, size_t samples_per_pixel, size_t y, Image& image) {
    const size_t width = image.width;
    const size_t channels = image.channels;
    std::uint8_t* out = &image.pixels[y * width * channels];
    if (samples_per_pixel == channels) {
        std::memcpy(out, samples, width * channels);
        return;
    }
    const size_t step = samples_per_pixel >= 3 ? 1 : 0;
    const bool has_alpha = samples_per_pixel % 2 == 0;
    for (size_t x = 0; x < width; ++x, samples += samples_per_pixel) {
        std::uint32_t rgb[3] = {samples[0], samples[step], samples[2 * step]};
        if (has_alpha) {
            for (std::uint32_t& value : rgb)
                value = over_white(value, samples[samples_per_pixel - 1]);
        }
        if (channels == 1) {
            *out++ = static_cast<std::uint8_t>(luma(rgb));
        } else {
            for (const std::uint32_t value : rgb) *out++ = static_cast<std::uint8_t>(value);
        }
    }
}

Image image_from(const std::uint8_t* samples, size_t samples_per_pixel, size_t width, size_t height,
                 size_t channels) {
    Image image = blank_image(width, height, channels);
    for (size_t y = 0; y < height; ++y) {
        store_row(samples + y * width * samples_per_pixel, samples_per_pixel, y, image);
    }
    return image;
}

}  // namespace host::pictures
