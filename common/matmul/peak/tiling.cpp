// Picks a tile, and a number of parts of the sum, for a shape.
#include "matmul/peak/tiling.hpp"

#include <algorithm>
#include <cmath>

#include "matmul/allowance.hpp"
#include "matmul/peak/plans.hpp"

namespace matmul::peak {
namespace {

// The figures are measured on an H100.
struct Candidate {
    Tiling tiling;
    double speed;           // relative to the largest tile, with every unit busy
    double groups_to_fill;  // how many a compute unit needs at once to reach that speed
};

const std::vector<Candidate> candidates = {
    {{8, 16, 8, 16, 16}, 1.0, 1.1},  // 128 x 128
    {{8, 8, 8, 8, 16}, 0.89, 2},     // 64 x 64
    {{8, 8, 4, 4, 16}, 0.54, 4},     // 32 x 32
    {{16, 4, 4, 8, 16}, 0.6, 2.5},   // 16 x 128
    {{4, 16, 8, 4, 16}, 0.55, 2.5},  // 128 x 16
};

// The product ends when the busiest compute unit does. This is that unit's time, counted in
// multiply-adds at full speed.
double estimated_time(const clh::Device& device, const Shape& shape, const Candidate& candidate,
                      size_t parts) {
    const Tiling& t = candidate.tiling;
    const size_t groups = t.groups_across(shape) * t.groups_down(shape) * parts;
    // How many groups the unit works through. With too few it waits, and takes no less time.
    const double turns = std::max(static_cast<double>(clh::divide_up(groups, device.compute_units)),
                                  candidate.groups_to_fill);
    const auto terms = static_cast<double>(clh::divide_up(shape.depth(), parts));
    const double multiplying = turns * t.tile_m() * t.tile_n() * terms / candidate.speed;
    if (parts == 1) return multiplying;

    constexpr double second_launch = 2e6;   // about 10 microseconds
    constexpr double store_and_load = 128;  // for one element of one part
    const double elements = static_cast<double>(parts) * shape.m * shape.n;
    const auto units = static_cast<double>(device.compute_units);
    return multiplying + second_launch + store_and_load * elements / units;
}

size_t quickest_parts(const clh::Device& device, const Shape& shape, const Candidate& candidate) {
    const auto time = [&](size_t parts) { return estimated_time(device, shape, candidate, parts); };
    const size_t most = std::min<size_t>(256, most_parts(device, shape, candidate.tiling));
    size_t quickest = 1;
    for (size_t parts = 2; parts <= most; parts *= 2) {
        if (time(parts) < time(quickest)) quickest = parts;
    }
    return quickest;
}

}  // namespace

size_t padding_bytes(const Shape& shape) {
    const auto copy = [](size_t rows, size_t columns) {
        return columns % 4 == 0 ? 0 : rows * clh::round_up<size_t>(columns, 4) * sizeof(float);
    };
    return copy(shape.rows(), shape.depth()) + copy(shape.depth(), shape.columns());
}

size_t most_parts(const clh::Device& device, const Shape& shape, const Tiling& tiling) {
    const size_t allowed = extra_bytes_allowed(shape);
    const size_t room = std::min<size_t>(allowed - std::min(allowed, padding_bytes(shape)),
                                         device.max_buffer_bytes);
    const size_t rounds = clh::divide_up(shape.k, tiling.tile_k);
    return std::clamp<size_t>(room / (shape.rows() * shape.columns() * sizeof(float)), 1, rounds);
}

size_t usual_parts(const clh::Device& device, const Shape& shape, const Tiling& tiling) {
    return quickest_parts(device, shape, {tiling, 1.0, 2});
}

harness::Choice gpu_choice(const clh::Device& device, const Shape& shape) {
    const auto time = [&](const Candidate& candidate) {
        const Tiling& t = candidate.tiling;
        const bool fits = t.local_bytes() <= device.local_bytes &&
                          static_cast<size_t>(t.items()) <= device.max_group_size;
        if (!fits) return HUGE_VAL;
        return estimated_time(device, shape, candidate, quickest_parts(device, shape, candidate));
    };
    const Candidate& best = *std::min_element(candidates.begin(), candidates.end(),
                                              [&](auto& x, auto& y) { return time(x) < time(y); });
    const Tiling& t = best.tiling;
    harness::Choice choice{"double_buffer",
                           {static_cast<size_t>(t.width), static_cast<size_t>(t.height)},
                           {{"ITEM_M", t.item_m}, {"ITEM_N", t.item_n}, {"TILE_K", t.tile_k}}};
    if (const size_t parts = quickest_parts(device, shape, best); parts > 1) {
        choice.step = "split_sum";
        choice.parameters["PARTS"] = static_cast<long long>(parts);
    }
    return choice;
}

}  // namespace matmul::peak
