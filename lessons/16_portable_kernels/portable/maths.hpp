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

// Each back end supplies three operations on a float's bits; ScalarOps explains them.
constexpr int root_half_bits = 0x3F3504F3;   // of the square root of 1/2
constexpr float exponent_bias = 8388735.0f;  // 2^23 + 127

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
    const Float limited = max(-104.0f, min(89.0f, x));  // beyond lie 0 and infinity; NaN passes
    // Near 1.5 * 2^23 floats are whole numbers, so going there and back rounds.
    const Float n = limited * 1.44269504f + 12582912.0f - 12582912.0f;
    const Float r = limited - n * ln2_high - n * ln2_low;
    const Float series =
        polynomial(r, 1, 1, 1.0f / 2, 1.0f / 6, 1.0f / 24, 1.0f / 120, 1.0f / 720, 1.0f / 5040);
    // 2^n may be too large or too small for a float, so it is applied in two parts.
    const auto negative = n < 0.0f;
    const Float rest = n - select(negative, -64.0f, 64.0f);
    return series * Float::of(Ops::power_of_two(rest.raw())) * select(negative, 0x1p-64f, 0x1p64f);
}

// x = 2^n * (1 + f), with f near 0, so ln x = n ln 2 + ln(1 + f). The polynomial interpolates
// (ln(1 + f) - f) / f^2 at the nine Chebyshev points of f's range.
template <class Ops, class Float = Real<Ops>>
Float log(Real<Ops> x) {
    const auto denormal = x < std::numeric_limits<float>::min();
    const Float normal = select(denormal, x * 0x1p24f, x);
    const Float n = Float::of(Ops::exponent(normal.raw())) - select(denormal, 24.0f, 0.0f);
    const Float f = Float::of(Ops::mantissa(normal.raw())) - 1.0f;
    const Float series =
        f + f * f *
                polynomial(f, -0.49999997f, 0.333333313f, -0.250007808f, 0.200012341f,
                           -0.166266456f, 0.142048553f, -0.13127555f, 0.127226725f, -0.0767364129f);
    const Float result = n * ln2_high + (n * ln2_low + series);
    return select(x > 0.0f, select(x < infinity, result, x),
                  select(x == 0.0f, -infinity, not_a_number));
}

// NaN for a negative base, and for 1 to an infinite power. The error grows with power * log(base).
template <class Ops>
Real<Ops> pow(Real<Ops> base, Real<Ops> power) {
    return select(power == 0.0f, 1.0f, exp<Ops>(power * log<Ops>(base)));
}

}  // namespace maths
}  // namespace portable
