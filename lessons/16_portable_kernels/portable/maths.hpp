// exp, log and pow. Every library rounds these in its own way, so we make them from operations
// that leave no choice. exp and log are within 3 units in the last place of the true value.
#pragma once

#include <limits>

namespace portable {

template <class Ops>
class Real;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

namespace maths {

// ln 2 in two parts. The first has so few bits that its product with an exponent is exact.
constexpr float ln2_high = 355.0f / 512.0f;
constexpr float ln2_low = -2.12194440e-4f;

// a + x * (b + x * (c + ...))
template <class Float, class... Rest>
Float polynomial(Float x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return first;
    } else {
        return first + x * polynomial(x, rest...);
    }
}

// e^x = 2^n * e^r, with n whole and r so small that eight terms of the series are enough.
template <class Ops, class Float = Real<Ops>>
Float exp(Real<Ops> x) {
    const Float limited = clamp(x, -104.0f, 89.0f);  // beyond these lie 0 and infinity
    const Float n = floor(limited * 1.44269504f + 0.5f);
    const Float r = limited - n * ln2_high - n * ln2_low;
    const Float series =
        polynomial(r, 1, 1, 1.0f / 2, 1.0f / 6, 1.0f / 24, 1.0f / 120, 1.0f / 720, 1.0f / 5040);
    // 2^n may be too large or too small for a float, but its two halves are not.
    const Float half = select(n < 0.0f, -64.0f, 64.0f);
    const Float result = series * Float::of(Ops::power_of_two((n - half).raw())) *
                         select(n < 0.0f, 0x1p-64f, 0x1p64f);
    return select(x == x, result, x);  // NOLINT(misc-redundant-expression): false for NaN
}

// x = 2^n * m, with m near 1. Then ln m = 2 (s + s^3/3 + s^5/5 + ...), for s = (m - 1) / (m + 1).
template <class Ops, class Float = Real<Ops>>
Float log(Real<Ops> x) {
    const auto denormal = x < std::numeric_limits<float>::min();
    const Float normal = select(denormal, x * 0x1p24f, x);
    const Float mantissa = Float::of(Ops::mantissa(normal.raw()));  // from 1 to 2
    const auto large = mantissa > 1.41421356f;
    const Float m = select(large, mantissa * 0.5f, mantissa);
    const Float n = Float::of(Ops::exponent(normal.raw())) + select(large, 1.0f, 0.0f) -
                    select(denormal, 24.0f, 0.0f);
    const Float s = (m - 1.0f) / (m + 1.0f);
    const Float series = s * polynomial(s * s, 2, 2.0f / 3, 2.0f / 5, 2.0f / 7, 2.0f / 9);
    const Float result = n * ln2_high + (n * ln2_low + series);
    return select(x > 0.0f, select(x < infinity, result, x),
                  select(x == 0.0f, -infinity, not_a_number));
}

// NaN for a negative base. The error grows with power * log(base).
template <class Ops>
Real<Ops> pow(Real<Ops> base, Real<Ops> power) {
    return select(power == 0.0f || base == 1.0f, 1.0f, exp<Ops>(power * log<Ops>(base)));
}

}  // namespace maths
}  // namespace portable
