// IEEE half precision on the host, which C++17 has no type for.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace host {

inline double half_bits_to_double(std::uint16_t bits) {
    const int exponent = (bits >> 10) & 31;
    const int fraction = bits & 1023;
    double size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) {
        size = fraction == 0 ? std::numeric_limits<double>::infinity()
                             : std::numeric_limits<double>::quiet_NaN();
    }
    return (bits >> 15) != 0 ? -size : size;
}

}  // namespace host
