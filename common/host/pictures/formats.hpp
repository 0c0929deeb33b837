// One decoder a format. Each judges the size, and whether the file can hold that many pixels,
// before it allocates them. `channels` is what the caller wants: 1 or 3.
#pragma once

#include "host/image.hpp"
#include "host/pictures/cursor.hpp"

namespace host::pictures {

// Tells the format by the first bytes. `name` opens error messages.
Image decode_image(std::string_view bytes, const std::string& name, size_t channels);

Image decode_bmp(Cursor file, size_t channels);
Image decode_gif(Cursor file, size_t channels);
Image decode_jpeg(Cursor file, size_t channels);
Image decode_netpbm(Cursor file, size_t channels);
Image decode_png(Cursor file, size_t channels);

// stb counts bytes in an int, and stops here for PNG.
constexpr std::uint64_t most_png_bytes = 1 << 30;

}  // namespace host::pictures
