#include "convolve/choice.hpp"

#include "convolve/margin.hpp"

namespace convolution {
namespace {

// On a GPU a larger block saves conversions, until its code outgrows the instruction cache. So the
// more weights there are, the smaller the block.
Choice exact_choice(const Shape& shape, bool has_ptx) {
    if (!shape.has_small_filter()) return {"block", {4, 8}};
    const std::string step = has_ptx ? "ptx_bytes" : "known_weights";
    if (shape.taps() <= 9 && has_ptx) return {step, {8, 12}, {256, 1}};
    if (shape.taps() <= 12) return {step, {8, 8}};
    if (shape.taps() <= 30) return {step, {4, 8}};
    if (shape.taps() <= 49 && has_ptx) return {step, {4, 6}, {256, 1}};
    return {step, {4, 4}};
}

Choice estimating_choice(const Shape& shape) {
    if (shape.filter_height > 9) return {"estimate", {4, 8}};  // all input rows are in registers
    // With an odd width, a block of 16 columns would need 16 rows.
    const bool is_even = shape.width % 2 == 0 && shape.out_width % 2 == 0;
    if (shape.taps() <= 9 && is_even && shape.width >= 4096) return {"estimate", {16, 8}};
    if (shape.taps() <= 30) return {"estimate", {8, 8}, {64, 1}};
    return {"estimate", {8, 4}};
}

// A taller band converts fewer rows twice, but every core needs some bands.
Choice cpu_choice(const clh::Device& device, const Shape& shape) {
    const size_t tall_bands = shape.inner_height() / 16;
    return {"cpu_vector", {0, tall_bands >= 4 * device.compute_units ? 16 : 8}};
}

}  // namespace

Choice choose(const clh::Device& device, const Job& job) {
    const bool has_ptx = has_ptx_bytes(device);
    if (has_ptx && estimate_pays(job)) return estimating_choice(job);
    return device.is_cpu() ? cpu_choice(device, job) : exact_choice(job, has_ptx);
}

}  // namespace convolution
