// What the kernels of lesson 13 share. The host defines FILTER_WIDTH and FILTER_HEIGHT, and:
//   FILTER_SPACE  constant, or global if the filter is too large for constant memory
//   SMALL_FILTER  1 if there are few enough weights to write every loop out in full
//   WEIGHT_BITS   the weights themselves, in the steps that compile them in
#include "rules.cl"

// How many rounds of a loop down, and of a loop across, the filter to write out. Writing out all of
// a large filter would make more code than any compiler or instruction cache can take.
enum { unroll_down = SMALL_FILTER ? 64 : 1, unroll_across = FILTER_WIDTH <= 32 ? 64 : 1 };

typedef FILTER_SPACE const float* Filter;

#ifdef WEIGHT_BITS
constant uint weight_bits[] = {WEIGHT_BITS};
#endif

float weight_at(Filter filter, int kx, int ky) {
#ifdef WEIGHT_BITS
    return as_float(weight_bits[ky * FILTER_WIDTH + kx]);
#else
    return filter[ky * FILTER_WIDTH + kx];
#endif
}

// A pixel has 8 significant bits. If the weight has at most 16, and is not so large that the
// product overflows, a float's 24 bits hold their product with no rounding.
bool product_is_exact(float weight) {
    return (as_uint(weight) & 0xFF) == 0 && weight > -0x1p119f && weight < 0x1p119f;
}

// Lesson 03's two inner loops, with bounds that the compiler knows.
uchar convolve_pixel(int width, int height, global const uchar* in, Filter filter, int x, int y) {
    const int left = x - anchor(FILTER_WIDTH);
    const int top = y - anchor(FILTER_HEIGHT);
    float sum = 0.0f;
#pragma unroll unroll_down
    for (int ky = 0; ky < FILTER_HEIGHT; ++ky) {
#pragma unroll unroll_across
        for (int kx = 0; kx < FILTER_WIDTH; ++kx) {
            sum += pixel_at(in, width, height, left + kx, top + ky) * weight_at(filter, kx, ky);
        }
    }
    return to_byte(sum);
}
