// wide_loads.cl, compiled for one filter. With the weights as constants, the compiler decides the
// tests below and leaves only the arithmetic that this filter needs. It also notices where equal
// weights meet the same pixel, and multiplies once.
#include "fixed.cl"

float add_product(float sum, float pixel, float weight, bool is_first) {
    if (is_first) return pixel * weight;
    if (SMALL_FILTER && weight == 0.0f) return sum;
    // Fusing skips the rounding of the product, which changes nothing if there was none to do.
    if (SMALL_FILTER && product_is_exact(weight)) return fma(pixel, weight, sum);
    return sum + pixel * weight;
}

#define OWN_PRODUCTS
#include "wide_loads.cl"
