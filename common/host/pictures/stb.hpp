// The parts of stb that the course uses. stb takes what a damaged file leaves out for zeros, so
// png.cpp, jpeg.cpp and gif.cpp check a file before they hand it over.
#pragma once

#include "host/image.hpp"
#include "host/pictures/cursor.hpp"

namespace host::pictures {

Image decode_with_stb(const Cursor& file, size_t channels);

std::string encode_png(const Image& image);

}  // namespace host::pictures
