// NumPy's .npy files: how arrays travel between the lessons and Python.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace host {

using Shape = std::vector<size_t>;

// "3x4", or "a scalar".
std::string shape_text(const Shape& shape);

struct NpyHeader {
    char kind = 'f';  // 'f' float, 'i' signed, 'u' unsigned, 'b' bool
    size_t item_bytes = 4;
    bool big_endian = false;
    bool fortran_order = false;
    Shape shape;
    size_t data_offset = 0;
};

// As NumPy calls it: "float32".
std::string npy_type_name(const NpyHeader& header);

// Parses the header at the start of `bytes`, and checks that a file of `file_bytes` holds the data
// it claims. `name` opens error messages.
NpyHeader parse_npy_header(std::string_view bytes, std::uint64_t file_bytes,
                           const std::string& name);

// Reads no more of the file than its header.
NpyHeader read_npy_header(const std::string& path);

// The values in row-major order, converted to T (float, double, int32_t, uint32_t or uint8_t).
// A value that T cannot hold is an error.
template <class T>
std::vector<T> decode_npy(std::string_view bytes, const std::string& name);

// The bytes of a .npy file.
std::string encode_npy(char kind, size_t item_bytes, const Shape& shape, std::string_view data);

// Without a shape, the array has one dimension.
template <class T>
std::string encode_npy(const std::vector<T>& values, const Shape& shape = {}) {
    static_assert(std::is_arithmetic_v<T>);
    const char integer_kind = std::is_signed_v<T> ? 'i' : 'u';
    return encode_npy(std::is_floating_point_v<T> ? 'f' : integer_kind, sizeof(T),
                      shape.empty() ? Shape{values.size()} : shape,
                      {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
}

}  // namespace host
