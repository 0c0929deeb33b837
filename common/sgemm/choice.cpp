#include "sgemm/choice.hpp"

#include <algorithm>
#include <cmath>

namespace matmul {
namespace {

// The figures are measured on an H100.
struct Candidate {
    Tiling tiling;
    double speed;           // relative to the largest tile, with every unit busy
    double groups_to_fill;  // how many a compute unit needs at once to reach that speed
};

constexpr Candidate candidates[] = {
    {{8, 16, 8, 16, 16}, 1.0, 1.1},  // 128 x 128
    {{16, 8, 8, 8, 16}, 0.92, 1.1},  // 64 x 128
    {{8, 8, 8, 8, 16}, 0.89, 2},     // 64 x 64
    {{8, 8, 4, 4, 16}, 0.54, 4},     // 32 x 32
    {{16, 4, 4, 8, 16}, 0.6, 2.5},   // 16 x 128
    {{4, 16, 8, 4, 16}, 0.55, 2.5},  // 128 x 16
};

// In the time of one multiply-add of a compute unit.
constexpr double second_launch = 2e6;   // about 10 microseconds
constexpr double store_and_load = 128;  // for one element of one part
constexpr double copy_a_byte = 20;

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

    const double elements = static_cast<double>(parts) * shape.m * shape.n;
    const auto units = static_cast<double>(device.compute_units);
    return multiplying + second_launch + store_and_load * elements / units;
}

// Each part needs an iteration of its own, and room for a partial result.
size_t most_parts(const clh::Device& device, const Shape& shape, const Tiling& tiling) {
    const size_t limit = workspace_limit(shape);
    const size_t room =
        std::min<size_t>(limit - std::min(limit, padding_bytes(shape)), device.max_buffer_bytes);
    const size_t iterations = clh::divide_up(shape.k, tiling.tile_k);
    const size_t bytes_of_c = shape.rows() * shape.columns() * sizeof(float);
    return std::clamp<size_t>(room / bytes_of_c, 1, iterations);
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

// unaligned.cl multiplies about a twentieth more slowly than double_buffer.cl, but copies nothing.
bool padding_costs_more(const clh::Device& device, const Shape& shape, const Tiling& tiling) {
    const auto bytes = static_cast<double>(padding_bytes(shape));
    if (bytes == 0 || !tiling.fits_in(shape)) return false;
    const auto units = static_cast<double>(device.compute_units);
    const double padding = second_launch + copy_a_byte * bytes / units;
    return padding > estimated_time(device, shape, {tiling, 1.0, 1}, 1) / 20;
}

bool allows_group(const clh::Device& device, const Tiling& t) {
    return t.group() == clh::shrink_to_fit(device, t.group(), device.max_group_size);
}

}  // namespace

std::string name_of(Method method) {
    if (method == Method::register_tile) return "register_tile";
    if (method == Method::double_buffer) return "double_buffer";
    if (method == Method::dot_products) return "dot_products";
    if (method == Method::unaligned) return "unaligned";
    return method == Method::split_sum ? "split_sum" : "cpu_packed";
}

Choice choose(const clh::Device& device, const Shape& shape) {
    return device.is_cpu() ? Choice{Method::cpu_packed} : choose_for_gpu(device, shape);
}

Choice choose_for_gpu(const clh::Device& device, const Shape& shape) {
    // A matrix times a column, or a row times a matrix, if about every compute unit gets a group
    // and every item some terms.
    const Tiling column{1, 128, 1, 1, 1};
    if (shape.n == 1 && shape.rows() >= device.compute_units && shape.k >= 4 * column.height &&
        allows_group(device, column)) {
        return {Method::dot_products, column};
    }
    const Tiling row{16, 16, 1, 4, 1};
    if (shape.m == 1 && shape.n % 4 == 0 && shape.k >= 16 * row.height &&
        row.groups_across(shape) >= device.compute_units * 9 / 10 && allows_group(device, row)) {
        return {Method::dot_products, row};
    }
    Choice choice = choose_tiles(device, shape);
    if (choice.method == Method::double_buffer &&
        padding_costs_more(device, shape, choice.tiling)) {
        choice.method = Method::unaligned;
    }
    return choice;
}

Choice choose_tiles(const clh::Device& device, const Shape& shape) {
    Choice best{Method::register_tile, small_tiling(device)};
    if (padding_bytes(shape) > workspace_limit(shape)) return best;

    double least = HUGE_VAL;
    for (const Candidate& candidate : candidates) {
        const Tiling& t = candidate.tiling;
        const bool fits = t.local_bytes() <= device.local_bytes && allows_group(device, t);
        const size_t parts = quickest_parts(device, shape, candidate);
        const double time = estimated_time(device, shape, candidate, parts);
        if (!fits || time >= least) continue;
        least = time;
        best = {parts > 1 ? Method::split_sum : Method::double_buffer, t, parts};
    }
    return best;
}

Tiling small_tiling(const clh::Device& device) {
    const clh::Range group = clh::shrink_to_fit(device, {8, 8}, device.max_group_size);
    return {static_cast<int>(group[0]), static_cast<int>(group[1]), 2, 2, 16};
}

int terms_per_part(const clh::Device& device, const Shape& shape, const Tiling& tiling,
                   size_t parts) {
    const Candidate typical{tiling, 1.0, 2};  // this tiling may be none of those measured
    const size_t count = parts == 0 ? quickest_parts(device, shape, typical)
                                    : std::min(parts, most_parts(device, shape, tiling));
    return clh::round_up(clh::divide_up(shape.k, static_cast<int>(count)), tiling.tile_k);
}

}  // namespace matmul
