// Small pieces of parsing and formatting. None depends on the locale.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace host {

std::vector<std::string> split(const std::string& text, const std::string& separators);
std::string join(const std::vector<std::string>& parts, const std::string& separator);

std::optional<long long> parse_integer(const std::string& text);

// "640x480" or "16,8": whole numbers from 1 to 2^31 - 1. Otherwise throws an InputError that
// names `flag` and shows `form`.
std::vector<size_t> parse_sizes(const std::string& text, const std::string& flag,
                                const std::string& form);

// With `digits` significant digits, and an exponent only for very small or very large values.
std::string number_text(double value, int digits = 3);

// " Did you mean 'x'?" if one of `known` is close to `given`, else "".
std::string suggestion(const std::string& given, const std::vector<std::string>& known);

// "Unknown step 'flaot'. Did you mean 'float'? Choose from: double, float."
std::string unknown_choice(const std::string& kind, const std::string& given,
                           const std::vector<std::string>& known);

}  // namespace host
