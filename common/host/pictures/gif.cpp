// The first frame of a GIF file. stb leaves the rest blank when the data ends early, so the
// frame's pixels are counted first.
#include <algorithm>

#include "host/pictures/formats.hpp"
#include "host/pictures/stb.hpp"

namespace host::pictures {
namespace {

// Data comes in blocks of up to 255 bytes, and an empty one ends it.
std::string join_blocks(Cursor& file) {
    std::string data;
    while (const size_t length = file.byte()) data += file.take(length);
    return data;
}

void skip_palette(Cursor& file, std::uint8_t flags) {
    if ((flags & 0x80) != 0) file.take(std::uint64_t{6} << (flags & 7));
}

// Each LZW code stands for a run of pixels, and defines a new code one pixel longer than the run
// before it. The lengths alone tell how many pixels there are.
std::uint64_t count_lzw_pixels(std::string_view data, unsigned pixel_bits) {
    constexpr size_t most_codes = 4096;
    const size_t clear_code = size_t{1} << pixel_bits;
    const size_t end_code = clear_code + 1;
    std::vector<std::uint32_t> lengths(end_code + 1, 1);
    std::uint64_t pixels = 0;
    std::uint32_t previous = 0;
    std::uint32_t buffer = 0;
    unsigned buffered = 0;
    unsigned code_bits = pixel_bits + 1;
    for (const char byte : data) {
        buffer |= std::uint32_t{static_cast<std::uint8_t>(byte)} << buffered;
        for (buffered += 8; buffered >= code_bits;) {
            const size_t code = buffer & ((1U << code_bits) - 1);
            buffer >>= code_bits;
            buffered -= code_bits;
            if (code == clear_code) {
                lengths.resize(end_code + 1);
                code_bits = pixel_bits + 1;
                previous = 0;
                continue;
            }
            if (previous > 0 && lengths.size() < most_codes) lengths.push_back(previous + 1);
            if (code == end_code || code >= lengths.size()) return pixels;
            previous = lengths[code];
            pixels += previous;
            if (lengths.size() == size_t{1} << code_bits) code_bits = std::min(code_bits + 1, 12U);
        }
    }
    return pixels;
}

// Returns how many pixels it has.
size_t check_frame(Cursor& file) {
    file.take(4);  // its place on the canvas
    const size_t width = file.little_endian(2);
    const size_t height = file.little_endian(2);
    require_image_size(width, height, file.name());
    skip_palette(file, file.byte());
    const unsigned pixel_bits = file.byte();
    if (pixel_bits < 1 || pixel_bits > 8) file.damaged("its pixels do not have 1 to 8 bits");
    if (count_lzw_pixels(join_blocks(file), pixel_bits) < width * height) {
        file.too_few_pixels(width, height);
    }
    return width * height;
}

}  // namespace

Image decode_gif(Cursor file, size_t channels) {
    file.take(6);  // the signature
    const size_t width = file.little_endian(2);
    const size_t height = file.little_endian(2);
    require_image_size(width, height, file.name());
    const std::uint8_t flags = file.byte();
    const size_t background_at = file.position();
    file.take(2);
    skip_palette(file, flags);
    for (std::uint8_t block = file.byte(); block != ','; block = file.byte()) {
        if (block != '!') file.damaged("it holds no frame");
        file.byte();  // which extension
        join_blocks(file);
    }
    // A frame may be smaller than its canvas, but not by more than a whole photograph.
    constexpr size_t most_bare_pixels = 16'000'000;
    if (width * height > check_frame(file) + most_bare_pixels) file.too_few_pixels(width, height);

    // Without a background colour stb leaves the canvas around a small frame transparent, as
    // browsers do. With one, it would paint it with red and blue swapped.
    std::string first_frame(file.all().substr(0, file.position()));
    first_frame[background_at] = 0;
    return decode_with_stb({first_frame, file.name()}, channels);
}

}  // namespace host::pictures
