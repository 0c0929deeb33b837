// as_quads() cuts the fractions off four vectors of sums, clamps them to 0..255, and makes a quad
// of each lane's four. The x86 version and the portable one give the same results.
#include "fixed.cl"
#include "vectors.cl"

#if defined(__clang__) && LANES == 16 && defined(__AVX512BW__)
#define X86(name) __builtin_ia32_##name##512
#elif defined(__clang__) && LANES == 8 && defined(__AVX2__)
#define X86(name) __builtin_ia32_##name##256
#endif

#ifdef X86
typedef int Words __attribute__((vector_size(4 * LANES)));
typedef char Bytes __attribute__((vector_size(4 * LANES)));

bool sums_fit_in_int(void) {
#ifdef WEIGHT_BITS
    bool fit = true;
#pragma unroll
    for (int i = 0; i < FILTER_WIDTH * FILTER_HEIGHT; ++i) {
        fit &= (weight_bits[i] & 0x7FFFFFFF) < as_uint(0x1p16f);  // 81 x 255 x 2^16 < 2^31
    }
    return fit;
#else
    return false;
#endif
}

// x86 converts NaN, and any sum beyond an int, to the lowest int.
Words whole(Floats sum) {
    if (!sums_fit_in_int()) sum = sum > 255.0f ? 255.0f : sum;
    return __builtin_astype(to_integers(sum), Words);
}

// x86 can clamp while it narrows. That leaves each 16 bytes as 4 x 4 pixels, which we transpose.
Quads as_quads(const Floats* sums) {
    const Bytes bytes = X86(packuswb)(X86(packssdw)(whole(sums[0]), whole(sums[1])),
                                      X86(packssdw)(whole(sums[2]), whole(sums[3])));
    Bytes order;
#pragma unroll
    for (int i = 0; i < 4 * LANES; ++i) order[i] = i % 4 * 4 + i % 16 / 4;
    return __builtin_astype(X86(pshufb)(bytes, order), Quads);
}
#else
Quads as_quads(const Floats* sums) {
    Quads quads = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        Floats sum = sums[i] > 0.0f ? sums[i] : 0.0f;
        sum = sum < 255.0f ? sum : 255.0f;
        quads |= to_integers(sum) << 8 * i;
    }
    return quads;
}
#endif
