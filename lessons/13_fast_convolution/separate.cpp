#include "separate.hpp"

#include <algorithm>
#include <cmath>

#include "cl_helper/error.hpp"
#include "host/text.hpp"

namespace {

// How far apart the two sums can be, on any picture: the misfit of the factors, and at worst one
// rounding for each operation of either sum.
double worst_difference(const host::Filter& filter, const Factors& factors) {
    double misfit = 0;
    double magnitude = 0;
    for (size_t i = 0; i < filter.weights.size(); ++i) {
        const double product =
            static_cast<double>(factors.across[i % filter.width]) * factors.down[i / filter.width];
        misfit += std::abs(filter.weights[i] - product);
        magnitude += std::abs(filter.weights[i]);
    }
    const size_t roundings = filter.weights.size() + filter.width + filter.height + 2;
    return 255 * (misfit + static_cast<double>(roundings) * 0x1p-24 * magnitude);
}

}  // namespace

// If every row is a multiple of one row, the row and column through the largest weight say which.
Factors separate(const host::Filter& filter) {
    const std::vector<float>& weights = filter.weights;
    const auto largest = std::max_element(
        weights.begin(), weights.end(), [](float a, float b) { return std::abs(a) < std::abs(b); });
    const size_t row = (largest - weights.begin()) / filter.width;
    const size_t column = (largest - weights.begin()) % filter.width;

    Factors factors;
    for (size_t kx = 0; kx < filter.width; ++kx) {
        factors.across.push_back(weights[row * filter.width + kx]);
    }
    for (size_t ky = 0; ky < filter.height; ++ky) {
        factors.down.push_back(*largest == 0 ? 0 : weights[ky * filter.width + column] / *largest);
    }
    const double difference = worst_difference(filter, factors);
    if (difference < 1) return factors;
    throw clh::Unsupported("The filter is not separable: a column times a row could be off by " +
                           host::number_text(difference) +
                           " grey levels.\nTry --filter gaussian or --filter box.");
}
