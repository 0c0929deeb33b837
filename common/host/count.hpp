// The value of a flag that takes one number, such as the length of a vector.
#pragma once

#include "host/error.hpp"
#include "host/text.hpp"

namespace host {

// A whole number from 1 to `most`. Otherwise throws an InputError that names `flag`.
inline size_t parse_count(const std::string& text, const std::string& flag, long long most) {
    const long long count = parse_integer(text).value_or(0);
    if (count < 1 || count > most) {
        throw InputError(flag + " takes one whole number from 1 to " + std::to_string(most) +
                         ", not '" + text + "'.");
    }
    return static_cast<size_t>(count);
}

}  // namespace host
