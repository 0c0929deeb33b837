// Small files, put together byte by byte.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace samples {

inline std::string bytes(const std::vector<std::uint8_t>& values) {
    return {values.begin(), values.end()};
}

inline std::string number(std::uint64_t value, size_t size, bool little_endian = true) {
    std::string text;
    for (size_t i = 0; i < size; ++i) text += static_cast<char>(value >> (8 * i) & 255);
    if (!little_endian) std::reverse(text.begin(), text.end());
    return text;
}

// The camera's make, and then the orientation.
inline std::string exif(std::uint32_t orientation, bool little_endian) {
    const auto field = [&](std::uint32_t value, size_t size) {
        return number(value, size, little_endian);
    };
    return std::string("Exif\0\0", 6) + (little_endian ? "II" : "MM") + field(42, 2) + field(8, 4) +
           field(2, 2) + field(0x010F, 2) + field(2, 2) + field(4, 4) + "make" + field(0x0112, 2) +
           field(3, 2) + field(1, 4) + field(orientation, 2) + field(0, 6);
}

inline std::string npy(const std::string& dict, const std::string& data) {
    return "\x93NUMPY" + bytes({1, 0}) + number(dict.size(), 2) + dict + data;
}

// `table` is the palette or the bit masks.
inline std::string bmp(std::int32_t width, std::int32_t height, unsigned bits, unsigned coding,
                       const std::string& table, const std::string& pixels) {
    const size_t pixels_at = 54 + table.size();
    return "BM" + number(pixels_at + pixels.size(), 8) + number(pixels_at, 4) + number(40, 4) +
           number(static_cast<std::uint32_t>(width), 4) +
           number(static_cast<std::uint32_t>(height), 4) + number(1, 2) + number(bits, 2) +
           number(coding, 4) + std::string(20, '\0') + table + pixels;
}

}  // namespace samples
