// Convolution filters as text, one row a line; docs/files.md gives the grammar. Link the
// `pictures` library to use them. Failures throw InputError.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace host {

struct Filter {
    size_t width = 0;
    size_t height = 0;
    std::vector<float> weights;  // row after row, all finite
};

constexpr size_t longest_filter_side = 255;

Filter read_filter(const std::string& path);

// The same for the bytes of a file. `name` opens error messages.
Filter parse_filter(std::string_view bytes, const std::string& name);

}  // namespace host
