#include "host/pictures/cursor.hpp"

#include "host/npy.hpp"

namespace host::pictures {

std::uint32_t Cursor::big_endian(size_t count) {
    std::uint32_t value = 0;
    for (size_t i = 0; i < count; ++i) value = value << 8 | byte();
    return value;
}

std::uint32_t Cursor::little_endian(size_t count) {
    std::uint32_t value = 0;
    for (size_t i = 0; i < count; ++i) value |= std::uint32_t{byte()} << (8 * i);
    return value;
}

void Cursor::seek(std::uint64_t position) {
    position_ = 0;
    take(position);
}

void Cursor::damaged(const std::string& why) const {
    throw InputError(name_ + " is damaged: " + why + ". Copy or save it again.");
}

void Cursor::unsupported(const std::string& kind) const {
    throw InputError(name_ + " is " + kind + ", which cannot be read: convert it to PNG or JPEG.");
}

void Cursor::too_few_pixels(size_t width, size_t height) const {
    damaged("its header says " + shape_text({width, height}) + " pixels, but its data holds fewer");
}

void Cursor::cut_short(std::uint64_t count) const {
    throw CutShort(name_ + " is cut short: it has " + std::to_string(bytes_.size()) +
                   " bytes, but needs at least " + std::to_string(position_ + count) +
                   ". Copy or save it again.");
}

}  // namespace host::pictures
