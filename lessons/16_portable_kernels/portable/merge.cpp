#include "portable/merge.hpp"

#include <cmath>

#include "portable/maths.hpp"

namespace portable {
namespace {

// Halves, and halves again. The shape of this tree depends on nothing but `count`.
float merged(Merge merge, const float* values, size_t count) {
    if (count == 1) return values[0];
    const float a = merged(merge, values, count / 2);
    const float b = merged(merge, values + count / 2, count - count / 2);
    if (merge == Merge::sum) return a + b;
    return merge == Merge::minimum ? std::min(a, b) : std::max(a, b);
}

}  // namespace

std::vector<float> merge_pieces(Merge merge, const Image& pieces) {
    const Image here = pieces.on(current_cpu());
    const size_t components = here.description().components;
    const size_t count = here.description().count() / components;
    std::vector<float> result;
    for (size_t c = 0; c < components; ++c) {
        const float value = merged(merge, here.floats() + c * count, count);
        result.push_back(std::isnan(value) ? not_a_number : value);
    }
    return result;
}

}  // namespace portable
