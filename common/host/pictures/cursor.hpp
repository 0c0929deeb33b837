// Walks through the bytes of a picture file, and cannot step past their end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "host/error.hpp"

namespace host::pictures {

// The bytes ended too soon. Of a file's first part, that says nothing yet.
class CutShort : public InputError {
public:
    using InputError::InputError;
};

class Cursor {
public:
    // `name` opens error messages.
    Cursor(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {}

    const std::string& name() const { return name_; }
    std::string_view all() const { return bytes_; }
    std::string_view rest() const { return bytes_.substr(position_); }
    size_t position() const { return position_; }

    // Throws CutShort unless `count` more bytes follow.
    void require(std::uint64_t count) const {
        if (count > bytes_.size() - position_) cut_short(count);
    }

    std::string_view take(std::uint64_t count) {
        require(count);
        position_ += count;
        return {bytes_.data() + position_ - count, static_cast<size_t>(count)};
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    std::uint32_t big_endian(size_t count);
    std::uint32_t little_endian(size_t count);
    void seek(std::uint64_t position);

    [[noreturn]] void damaged(const std::string& why) const;
    [[noreturn]] void unsupported(const std::string& kind) const;

    // The header promises more pixels than the compressed data holds.
    [[noreturn]] void too_few_pixels(size_t width, size_t height) const;

private:
    [[noreturn]] void cut_short(std::uint64_t count) const;

    std::string_view bytes_;
    std::string name_;
    size_t position_ = 0;
};

inline bool starts_with(std::string_view bytes, std::string_view start) {
    return bytes.substr(0, start.size()) == start;
}

}  // namespace host::pictures
