// The SIMD back end: a number is a register of floats, one for each of several neighbouring
// pixels. xsimd picks the widest register that the including file is compiled for.
#pragma once

#include <xsimd/xsimd.hpp>

#include "portable/iterate.hpp"

namespace portable {

template <class Architecture>
struct SimdOps {
    using Raw = xsimd::batch<float, Architecture>;
    using Test = xsimd::batch_bool<float, Architecture>;
    using Bits = xsimd::batch<std::int32_t, Architecture>;
    static constexpr int lanes = static_cast<int>(Raw::size);
    static_assert(most_lanes % lanes == 0);

    static Raw constant(float value) { return Raw(value); }
    static Raw load(const float* from) { return Raw::load_unaligned(from); }
    static void store(float* to, Raw value) { value.store_unaligned(to); }
    static Raw value_of(Raw variable) { return variable; }
    static void assign(Raw& variable, Raw value) { variable = value; }

    static Raw select(Test test, Raw yes, Raw no) { return xsimd::select(test, yes, no); }
    static Raw sqrt(Raw x) { return xsimd::sqrt(x); }
    static Raw abs(Raw x) { return xsimd::abs(x); }
    static Raw floor(Raw x) { return xsimd::floor(x); }

    static Bits moved(Raw x) { return bits_of(x) - Bits(maths::root_half_bits); }
    static Raw exponent(Raw x) { return xsimd::to_float(moved(x) >> 23); }
    static Raw mantissa(Raw x) {
        return with_bits((moved(x) & Bits(0x7FFFFF)) + Bits(maths::root_half_bits));
    }
    static Raw power_of_two(Raw n) {
        return with_bits(bits_of(n + Raw(maths::exponent_bias)) << 23);
    }

    static Bits bits_of(Raw x) { return ScalarOps::bits_as<Bits>(x); }
    static Raw with_bits(Bits bits) { return ScalarOps::bits_as<Raw>(bits); }
};

// The rehearsal has made these checks already.
struct NoChecks {
    explicit NoChecks(const Kernel&) {}
    void read(const View&, int, int, int) const {}
    void read_at(const View&, int, int, int) const {}
    void write(const View&, int) const {}
    void report() const {}
    void pattern(const View&, Pattern) const {}
    void begin_roll() const {}
    void end_roll() const {}
};

// Plain data, so that it can be read on a CPU that cannot run the code.
template <class K>
const SimdCode Simd<K>::code = {run_tile<K, SimdOps<xsimd::default_arch>, NoChecks>,
                                xsimd::default_arch::name(), XSIMD_WITH_AVX2 != 0};

}  // namespace portable
