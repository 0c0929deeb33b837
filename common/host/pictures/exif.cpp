#include "host/pictures/exif.hpp"

#include <algorithm>

#include "host/pictures/cursor.hpp"
#include "host/pictures/pixels.hpp"

namespace host::pictures {
namespace {

// EXIF is a small TIFF file: a byte order, then a directory of 12-byte entries.
std::uint32_t find_orientation(Cursor tiff) {
    constexpr std::uint32_t orientation_tag = 0x0112;
    constexpr std::uint32_t long_type = 4;
    const std::string_view order = tiff.take(2);
    const auto number = [&](size_t bytes) {
        return order == "II" ? tiff.little_endian(bytes) : tiff.big_endian(bytes);
    };
    if ((order != "II" && order != "MM") || number(2) != 42) return 1;
    tiff.seek(number(4));
    for (std::uint32_t entries = number(2); entries > 0; --entries) {
        const std::uint32_t tag = number(2);
        const std::uint32_t type = number(2);
        tiff.take(4);  // how many values
        if (tag == orientation_tag) return number(type == long_type ? 4 : 2);
        tiff.take(4);
    }
    return 1;
}

}  // namespace

int exif_orientation(std::string_view exif) {
    constexpr std::string_view label("Exif\0\0", 6);
    if (starts_with(exif, label)) exif.remove_prefix(label.size());
    try {
        const std::uint32_t orientation = find_orientation({exif, "EXIF"});
        return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
    } catch (const CutShort&) {
        return 1;
    }
}

Image turn_upright(Image stored, int orientation) {
    if (orientation == 1) return stored;
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const size_t channels = stored.channels;
    Image upright = transposed ? blank_image(stored.height, stored.width, channels)
                               : blank_image(stored.width, stored.height, channels);

    // In strips, so that a transpose stays in the cache however large the picture is.
    constexpr size_t strip = 64;
    for (size_t left = 0; left < upright.width; left += strip) {
        const size_t right = std::min(left + strip, upright.width);
        for (size_t y = 0; y < upright.height; ++y) {
            for (size_t x = left; x < right; ++x) {
                size_t column = transposed ? y : x;
                size_t row = transposed ? x : y;
                if (from_right) column = stored.width - 1 - column;
                if (from_bottom) row = stored.height - 1 - row;
                const std::uint8_t* from = &stored.pixels[(row * stored.width + column) * channels];
                std::uint8_t* to = &upright.pixels[(y * upright.width + x) * channels];
                for (size_t c = 0; c < channels; ++c) to[c] = from[c];
            }
        }
    }
    return upright;
}

}  // namespace host::pictures
