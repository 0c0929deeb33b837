// The lower half of reading a filter file: from bytes to lines, and from a word to a number.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace host::pictures {

// The lines of a UTF-8 or UTF-16 file with any kind of line end, without their # comments.
// Typographic minus signs and spaces become plain ones.
std::vector<std::string> plain_lines(std::string_view bytes, const std::string& name);

// "-2", "0.5", "0,5", "1e-3", "0.5f" or "1/9", in any locale. It may be infinite or NaN.
std::optional<double> parse_weight(std::string_view word);

inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

}  // namespace host::pictures
