#include "margin.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "host/random.hpp"

namespace {

// The most that rounding to a float can change a number of at most this size: half of the
// distance between two floats there.
double rounding_error(double size) {
    return std::ldexp(1.0, std::ilogb(size) - 24);
}

// As in kernels/convolution/fixed.cl: the weight has at most 16 significant bits.
bool product_is_exact(float weight) {
    int exponent = 0;
    const float scaled = std::ldexp(std::frexp(weight, &exponent), 16);
    return scaled == std::trunc(scaled);
}

// `windows` holds the pixels of one window after another.
double share_in_doubt(const convolution::Problem& problem,
                      const std::vector<std::uint8_t>& windows) {
    const host::Filter& filter = problem.filter();
    const double margin = margin_of(filter);
    const double start = problem.rules().rounding == convolution::Rounding::nearest ? 0.5 : 0.0;
    const auto byte = [](double sum) { return static_cast<int>(std::clamp(sum, 0.0, 255.0)); };
    const std::vector<double> weights(filter.weights.begin(), filter.weights.end());
    const size_t count = windows.size() / weights.size();
    size_t doubts = 0;
    for (size_t i = 0; i < count; ++i) {
        const std::uint8_t* window = &windows[i * weights.size()];
        const double sum = std::inner_product(weights.begin(), weights.end(), window, start);
        if (byte(sum - margin) != byte(sum + margin)) ++doubts;
    }
    return static_cast<double>(doubts) / static_cast<double>(count);
}

}  // namespace

float margin_of(const host::Filter& filter) {
    double highest = 0;  // of any sum so far: white under the positive weights, else black
    double lowest = 0;
    double margin = 0;
    for (const double weight : filter.weights) {
        if (weight == 0) continue;
        (weight > 0 ? highest : lowest) += 255 * weight;
        // The 1 makes room for the errors themselves, while the margin is at most 1/4.
        const double largest_sum = std::max(highest, -lowest) + 1;
        // Lesson 03 rounds the product and the sum. The estimate rounds the sum.
        margin += rounding_error(255 * std::abs(weight)) + 2 * rounding_error(largest_sum);
    }
    // The first product needs no addition. That spare covers denormals, and the rounding below.
    return margin <= 0.25 ? static_cast<float>(margin) : HUGE_VALF;
}

Doubts doubts_of(const convolution::Problem& problem) {
    const size_t taps = problem.filter().weights.size();
    std::vector<std::uint8_t> greys;
    for (int grey = 0; grey <= 255; ++grey) greys.insert(greys.end(), taps, grey);
    return {share_in_doubt(problem, host::random_bytes(100000 * taps, 1, 0)),
            share_in_doubt(problem, greys)};
}

bool estimate_pays(const convolution::Problem& problem) {
    // The exact kernel has no multiplication to spare where a product is exact or repeats.
    std::set<float> costly;
    for (const float weight : problem.filter().weights) {
        if (!product_is_exact(weight)) costly.insert(std::abs(weight));
    }
    if (costly.size() < 6) return false;
    const Doubts doubts = doubts_of(problem);
    return doubts.in_noise < 0.003 && doubts.in_greys < 0.01;
}
