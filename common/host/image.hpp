// Pictures in and out; docs/files.md gives the rules. Link the `pictures` library to use them.
// Paths are UTF-8; failures throw InputError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace host {

struct Image {
    size_t width = 0;
    size_t height = 0;
    size_t channels = 1;               // 1 for grey, 3 for red, green and blue
    std::vector<std::uint8_t> pixels;  // row after row from the top, channels interleaved
};

constexpr size_t most_image_pixels = 500'000'000;

// Reads PNG, JPEG, BMP, GIF, Netpbm or .npy, whatever the file is called. The picture is turned
// upright, laid over white where it is transparent, and made grey by Rec. 601.
Image read_image(const std::string& path);

// The same with three channels, also for a grey file.
Image read_colour_image(const std::string& path);

// The extension chooses the format: .png, .npy, .pgm (grey) or .ppm (colour).
void write_image(const std::string& path, const Image& image);

// Refuses a side of 0 and more than most_image_pixels. `what` opens the message.
void require_image_size(size_t width, size_t height, const std::string& what);

}  // namespace host
