// A PNG file is a list of chunks, each with a checksum that stb does not look at.
#include <array>

#include "host/npy.hpp"
#include "host/pictures/exif.hpp"
#include "host/pictures/formats.hpp"
#include "host/pictures/stb.hpp"

namespace host::pictures {
namespace {

constexpr std::array<std::uint32_t, 256> make_crc_table() {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2 == 1 ? 0xEDB88320 : 0);
        table[byte] = crc;
    }
    return table;
}

std::uint32_t crc32(std::string_view bytes) {
    static constexpr std::array<std::uint32_t, 256> table = make_crc_table();
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes)
        crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 255] ^ crc >> 8;
    return ~crc;
}

struct Chunk {
    std::string_view type;
    std::string_view data;
};

Chunk next_chunk(Cursor& file) {
    const std::uint64_t length = file.big_endian(4);
    const std::string_view body = file.take(4 + length);
    const Chunk chunk{body.substr(0, 4), body.substr(4)};
    const std::uint32_t checksum = file.big_endian(4);
    // A type in lower case marks a chunk that the pixels do not depend on, such as a caption.
    const bool matters = chunk.type[0] < 'a' || chunk.type == "tRNS" || chunk.type == "eXIf";
    if (matters && checksum != crc32(body)) {
        file.damaged("the checksum at byte " + std::to_string(file.position() - 4) + " is wrong");
    }
    return chunk;
}

struct PngHeader {
    size_t width;
    size_t height;
    std::uint64_t bits;  // of all pixels together
};

PngHeader read_png_header(Cursor& file) {
    file.take(8);  // the signature
    const Chunk first = next_chunk(file);
    if (first.type == "CgBI") file.unsupported("Apple's own variant of PNG");
    if (first.type != "IHDR" || first.data.size() != 13) file.damaged("it has no PNG header");
    Cursor fields(first.data, file.name());
    const size_t width = fields.big_endian(4);
    const size_t height = fields.big_endian(4);
    const std::uint64_t depth = fields.byte();
    const std::uint8_t type = fields.byte();  // bit 0: palette, bit 1: colour, bit 2: alpha
    require_image_size(width, height, file.name());

    const bool has_palette = type == 3;
    const std::uint64_t samples = has_palette ? 1 : 1 + (type & 2) + (type >> 2 & 1);
    const std::uint64_t unpacked =
        width * height * (has_palette ? 4 : samples) * (depth > 8 ? 2 : 1);
    if (unpacked > most_png_bytes) {
        throw InputError(file.name() + " has " + shape_text({width, height}) +
                         " pixels, which unpack to " + std::to_string(unpacked) +
                         " bytes; the limit for PNG is " + std::to_string(most_png_bytes) +
                         ". Save it as 8-bit grey, or as JPEG.");
    }
    return {width, height, width * height * samples * depth};
}

}  // namespace

Image decode_png(Cursor file, size_t channels) {
    const PngHeader header = read_png_header(file);
    std::uint64_t packed_bytes = 0;
    int orientation = 1;
    for (Chunk chunk = next_chunk(file); chunk.type != "IEND"; chunk = next_chunk(file)) {
        if (chunk.type == "IDAT") packed_bytes += chunk.data.size();
        if (chunk.type == "eXIf") orientation = exif_orientation(chunk.data);
    }
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (header.bits / 8 > packed_bytes * best_deflate_ratio) {
        file.too_few_pixels(header.width, header.height);
    }
    return turn_upright(decode_with_stb(file, channels), orientation);
}

}  // namespace host::pictures
