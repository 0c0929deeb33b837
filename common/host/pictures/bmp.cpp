// Windows bitmaps. stb refuses the run-length coded ones that ImageMagick writes by default, and
// takes the unused fourth byte of a 32-bit pixel for transparency.
#include <cstdlib>

#include "host/pictures/formats.hpp"
#include "host/pictures/pixels.hpp"

namespace host::pictures {
namespace {

enum Coding : std::uint8_t { plain = 0, runs_of_bytes = 1, runs_of_nibbles = 2, bit_fields = 3 };

// Where red, green, blue or alpha lies in a pixel of 16, 24 or 32 bits.
class BitField {
public:
    explicit BitField(std::uint32_t mask = 0) : largest_(mask) {
        for (; largest_ != 0 && largest_ % 2 == 0; largest_ /= 2) ++shift_;
    }

    std::uint8_t of(std::uint32_t pixel) const {
        const std::uint32_t value = pixel >> shift_ & largest_;
        if (largest_ == 255) return static_cast<std::uint8_t>(value);
        return largest_ == 0 ? 255 : scale_to_byte(value, largest_);
    }

private:
    std::uint32_t largest_;
    unsigned shift_ = 0;
};

struct BmpHeader {
    size_t width = 0;
    size_t height = 0;
    bool top_first = false;
    size_t bits = 0;  // a pixel
    std::uint32_t coding = plain;
    BitField fields[4];
    std::string_view palette;  // blue, green, red and perhaps a spare byte for each colour
    size_t palette_step = 4;

    size_t y_of(size_t row) const { return top_first ? row : height - 1 - row; }
};

void read_bit_fields(Cursor& file, std::uint32_t header_bytes, BmpHeader& header) {
    for (unsigned i = 0; i < 3; ++i) {
        header.fields[i] = BitField(header.bits == 16 ? 0x7C00U >> 5 * i : 0xFF0000U >> 8 * i);
    }
    if (header.coding != bit_fields) return;
    file.seek(54);
    for (unsigned i = 0; i < (header_bytes >= 56 ? 4U : 3U); ++i) {
        header.fields[i] = BitField(file.little_endian(4));
    }
}

bool is_known_coding(std::uint32_t coding, size_t bits) {
    if (coding == runs_of_bytes) return bits == 8;
    if (coding == runs_of_nibbles) return bits == 4;
    if (coding == bit_fields) return bits == 16 || bits == 32;
    return coding == plain && bits > 0 && (bits == 24 || 32 % bits == 0);
}

// Leaves `file` at the pixels.
BmpHeader read_bmp_header(Cursor& file) {
    file.seek(10);
    const std::uint64_t pixels_at = file.little_endian(4);
    const std::uint32_t header_bytes = file.little_endian(4);
    const bool old = header_bytes == 12;  // from OS/2
    if (!old && (header_bytes < 40 || header_bytes > 124)) file.damaged("it has no BMP header");
    const std::int64_t width = static_cast<std::int32_t>(file.little_endian(old ? 2 : 4));
    const std::int64_t height = static_cast<std::int32_t>(file.little_endian(old ? 2 : 4));
    if (width < 0) file.damaged("its width is " + std::to_string(width));

    BmpHeader header;
    header.width = static_cast<size_t>(width);
    header.height = static_cast<size_t>(std::abs(height));
    header.top_first = height < 0;
    require_image_size(header.width, header.height, file.name());
    file.take(2);  // planes
    header.bits = file.little_endian(2);
    if (!old) header.coding = file.little_endian(4);
    if (!is_known_coding(header.coding, header.bits)) file.unsupported("a rare kind of BMP");
    read_bit_fields(file, header_bytes, header);

    const std::uint64_t palette_at = 14 + header_bytes;
    if (pixels_at < palette_at) file.damaged("its pixels start inside its header");
    file.seek(palette_at);
    header.palette = file.take(pixels_at - palette_at);
    header.palette_step = old ? 3 : 4;
    return header;
}

void to_rgba(std::uint32_t pixel, const BmpHeader& header, const Cursor& file, std::uint8_t* rgba) {
    if (header.bits > 8) {
        for (size_t i = 0; i < 4; ++i) rgba[i] = header.fields[i].of(pixel);
        return;
    }
    const size_t at = pixel * header.palette_step;
    if (at + 3 > header.palette.size()) file.damaged("a pixel's colour is not in its palette");
    for (size_t i = 0; i < 3; ++i) rgba[i] = static_cast<std::uint8_t>(header.palette[at + 2 - i]);
    rgba[3] = 255;
}

std::uint32_t pixel_at(std::string_view row, size_t x, size_t bits) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(row.data()) + x * bits / 8;
    if (bits < 8) return bytes[0] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1);
    std::uint32_t pixel = 0;
    for (size_t i = bits / 8; i > 0; --i) pixel = pixel << 8 | bytes[i - 1];
    return pixel;
}

// Calls paint(x, row, colour) for each pixel of a run-length coded file.
template <class Paint>
void walk_runs(Cursor file, const BmpHeader& header, const Paint& paint) {
    enum Escape : std::uint8_t { end_of_row, end_of_picture, jump };
    size_t x = 0;
    size_t row = 0;
    const auto put = [&](std::uint32_t colour) {
        if (row >= header.height) file.damaged("it has more rows than its header says");
        if (x < header.width) paint(x, row, colour);  // some writers pad their rows
        ++x;
    };
    while (true) {
        const size_t count = file.byte();
        const std::string_view value = file.take(1);
        const auto escape = static_cast<std::uint8_t>(value[0]);
        if (count > 0) {
            for (size_t i = 0; i < count; ++i)
                put(pixel_at(value, i % (8 / header.bits), header.bits));
        } else if (escape == end_of_row) {
            x = 0;
            ++row;
        } else if (escape == jump) {
            x += file.byte();
            row += file.byte();
        } else if (escape == end_of_picture) {
            return;
        } else {
            const std::string_view literal = file.take((escape * header.bits + 15) / 16 * 2);
            for (size_t i = 0; i < escape; ++i) put(pixel_at(literal, i, header.bits));
        }
    }
}

// One byte a pixel. Counted before they are stored, since a few bytes can claim any size.
std::string expand_runs(const Cursor& file, const BmpHeader& header) {
    size_t painted = 0;
    walk_runs(file, header, [&](size_t, size_t, std::uint32_t) { ++painted; });
    if (painted < header.width * header.height) file.too_few_pixels(header.width, header.height);
    std::string colours(painted, '\0');
    walk_runs(file, header, [&](size_t x, size_t row, std::uint32_t colour) {
        colours[row * header.width + x] = static_cast<char>(colour);
    });
    return colours;
}

Image read_rows(Cursor rows, size_t row_bytes, const BmpHeader& header, size_t channels) {
    rows.require(row_bytes * header.height);
    Image image = blank_image(header.width, header.height, channels);
    std::vector<std::uint8_t> rgba(4 * header.width);
    for (size_t row = 0; row < header.height; ++row) {
        const std::string_view bytes = rows.take(row_bytes);
        for (size_t x = 0; x < header.width; ++x) {
            to_rgba(pixel_at(bytes, x, header.bits), header, rows, &rgba[4 * x]);
        }
        store_row(rgba.data(), 4, header.y_of(row), image);
    }
    return image;
}

}  // namespace

Image decode_bmp(Cursor file, size_t channels) {
    BmpHeader header = read_bmp_header(file);
    if (header.coding == plain || header.coding == bit_fields) {
        return read_rows(file, (header.width * header.bits + 31) / 32 * 4, header, channels);
    }
    const std::string colours = expand_runs(file, header);
    header.bits = 8;
    return read_rows({colours, file.name()}, header.width, header, channels);
}

}  // namespace host::pictures
