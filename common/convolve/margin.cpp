#include "convolve/margin.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace convolution {
namespace {

// The most that rounding to a float can change a number of at most this size: half of the
// distance between two floats there.
double rounding_error(double size) {
    return std::ldexp(1.0, std::ilogb(size) - 24);
}

// How far lesson 03's floats can be from the true sum, in grey levels.
double error_of_floats(const std::vector<float>& weights) {
    double highest = 0;  // of any sum so far: white under the positive weights, else black
    double lowest = 0;
    double error = 0;
    for (const double weight : weights) {
        if (weight == 0) continue;
        (weight > 0 ? highest : lowest) += 255 * weight;
        // The 1 makes room for the errors themselves, and for the half that `nearest` adds.
        const double largest_sum = std::max(highest, -lowest) + 1;
        error += rounding_error(255 * std::abs(weight)) + rounding_error(largest_sum);
    }
    // The first product needs no addition. That spare covers denormals, but not the last addition.
    return error + rounding_error(std::max(highest, -lowest) + 1);
}

// With multiples of 1/256, as in `gaussian:5`, lesson 03 never rounds a sum that is below 2^16.
bool floats_are_exact(const std::vector<float>& weights) {
    double largest_sum = 1;
    for (const double weight : weights) largest_sum += 255 * std::abs(weight);
    const double spacing = 2 * rounding_error(largest_sum);
    return std::all_of(weights.begin(), weights.end(),
                       [&](double weight) { return std::fmod(weight, spacing) == 0; });
}

constexpr int largest_whole_weight = 32767;

// The largest that leaves every weight 16 bits. Below 1, the weights are too large to estimate.
int shift_for(const std::vector<float>& weights) {
    int shift = 24;
    for (const double weight : weights) {
        while (shift > 0 && !(std::ldexp(std::abs(weight), shift) <= largest_whole_weight)) --shift;
    }
    return shift;
}

FixedPoint in_whole_numbers(const std::vector<float>& weights, int shift) {
    FixedPoint fixed{shift, {}, 0, 0};
    double high = floats_are_exact(weights) ? 0 : std::ldexp(error_of_floats(weights), shift);
    double low = -high;
    for (const double weight : weights) {
        const double scaled = std::ldexp(weight, shift);
        fixed.weights.push_back(static_cast<std::int16_t>(std::lround(scaled)));
        // The worst pictures are white under all the weights that were rounded the same way.
        const double lost = scaled - fixed.weights.back();
        (lost > 0 ? high : low) += 255 * lost;
    }
    fixed.low = static_cast<int>(std::floor(low));
    fixed.high = static_cast<int>(std::ceil(high));
    return fixed;
}

// Always the same bytes, so that a filter gets the same kernel every time.
std::vector<std::uint8_t> noise(size_t count) {
    std::seed_seq seed{1, 0, 0};
    std::mt19937_64 engine(seed);
    std::vector<std::uint8_t> bytes(count);
    std::uint64_t bits = 0;
    for (size_t i = 0; i < count; ++i) {
        bits = i % 8 == 0 ? engine() : bits >> 8;
        bytes[i] = static_cast<std::uint8_t>(bits);
    }
    return bytes;
}

// `windows` holds the pixels of one window after another.
double uncertain_share(const Job& job, const std::vector<std::uint8_t>& windows) {
    const FixedPoint fixed = fixed_point(job);
    const auto byte = [&](int sum) { return std::min(std::max(sum, 0) >> fixed.shift, 255); };
    const size_t count = windows.size() / fixed.weights.size();
    size_t uncertain = 0;
    for (size_t i = 0; i < count; ++i) {
        const std::uint8_t* window = &windows[i * fixed.weights.size()];
        const int sum = std::inner_product(fixed.weights.begin(), fixed.weights.end(), window, 0);
        if (byte(sum + fixed.low) != byte(sum + fixed.high)) ++uncertain;
    }
    return static_cast<double>(uncertain) / static_cast<double>(count);
}

}  // namespace

FixedPoint fixed_point(const Job& job) {
    FixedPoint fixed = in_whole_numbers(job.weights, shift_for(job.weights));
    const int half = job.rules.rounding == Rounding::nearest ? 1 << (fixed.shift - 1) : 0;
    fixed.low += half;
    fixed.high += half;
    return fixed;
}

float margin_of(const std::vector<float>& weights) {
    const int shift = shift_for(weights);
    if (shift == 0) return HUGE_VALF;
    const FixedPoint fixed = in_whole_numbers(weights, shift);
    const double margin = std::ldexp(fixed.high - fixed.low, -shift - 1);
    return margin <= 0.25 ? static_cast<float>(margin) : HUGE_VALF;
}

bool can_estimate(const Job& job) {
    return job.has_small_filter() && std::isfinite(margin_of(job.weights));
}

UncertainShares uncertain_shares(const Job& job) {
    const size_t taps = job.weights.size();
    std::vector<std::uint8_t> greys;
    for (int grey = 0; grey <= 255; ++grey) greys.insert(greys.end(), taps, grey);
    return {uncertain_share(job, noise(100000 * taps)), uncertain_share(job, greys)};
}

bool estimate_pays(const Job& job) {
    if (!can_estimate(job)) return false;
    const UncertainShares shares = uncertain_shares(job);
    return shares.in_noise < 0.02 && shares.in_greys < 0.05;
}

}  // namespace convolution
