// The SIMD code of the lesson's kernels. On x86 this file alone is compiled for AVX2, and none of
// it runs until the SIMD back end has seen that the CPU has AVX2. A new kernel needs a line here.
#include "../filters.hpp"

#include "portable/simd.hpp"

template struct portable::Simd<filters::Gradient>;
template struct portable::Simd<filters::Invert>;
template struct portable::Simd<filters::Saturation>;
template struct portable::Simd<filters::Gamma>;
template struct portable::Simd<filters::Blur>;
template struct portable::Simd<filters::Warp>;
template struct portable::Simd<filters::RollingBlur>;
template struct portable::Simd<filters::Totals>;
template struct portable::Simd<filters::Spread>;
