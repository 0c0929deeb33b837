// A camera stores the rows as its sensor saw them, and notes in EXIF which way was up.
#pragma once

#include <string_view>

#include "host/image.hpp"

namespace host::pictures {

// The orientation, 1 to 8, in a block of EXIF data. If it is missing or unreadable the answer is
// 1, "as stored", which is also how viewers show such a picture.
int exif_orientation(std::string_view exif);

Image turn_upright(Image stored, int orientation);

}  // namespace host::pictures
