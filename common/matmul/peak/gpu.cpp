// Launches the register-tiled kernels, and picks a tile for a shape.
#include <algorithm>
#include <cmath>

#include "matmul/peak/plans.hpp"

namespace matmul::peak {
namespace {

using harness::Setup;

struct Tiling {
    int width;  // of the group, in items
    int height;
    int item_m;
    int item_n;
    int tile_k;

    int tile_m() const { return height * item_m; }
    int tile_n() const { return width * item_n; }
    int items() const { return width * height; }
    size_t groups_across(const Shape& p) const { return clh::divide_up(p.n, tile_n()); }
    size_t groups_down(const Shape& p) const { return clh::divide_up(p.m, tile_m()); }
    // Two buffers, each with a spare float4 in every row of A's tile.
    size_t local_bytes() const { return 2 * sizeof(float) * tile_k * (tile_m() + 4 + tile_n()); }
};

Tiling tiling_of(const Setup& setup) {
    const auto get = [&](const char* name) { return static_cast<int>(setup.parameter(name)); };
    return {static_cast<int>(setup.local()[0]), static_cast<int>(setup.local()[1]), get("ITEM_M"),
            get("ITEM_N"), get("TILE_K")};
}

clh::Launch one_group_per_tile(const Setup& setup, const Operands& p, const clh::Buffer<float>& a,
                               const clh::Buffer<float>& b) {
    const Tiling t = tiling_of(setup);
    const bool whole = p.m % t.tile_m() == 0 && p.n % t.tile_n() == 0 && p.k % t.tile_k == 0;
    clh::Kernel kernel(
        setup.build({{"WIDTH", t.width}, {"HEIGHT", t.height}, {"WHOLE_TILES", whole}}), "matmul");
    kernel.set_args(p.m, p.n, p.k, a, b, p.c);
    return {kernel, {t.groups_across(p) * t.width, t.groups_down(p) * t.height}, setup.local()};
}

// Every item copies equally many float4s, and the group covers whole rows of a tile at a time.
void require_even_shares(const Tiling& t, const std::string& file) {
    const auto divides = [&](int rows, int pitch) {
        return t.items() % pitch == 0 && rows % (t.items() / pitch) == 0;
    };
    if (divides(t.tile_m(), t.tile_k / 4) && divides(t.tile_k, t.tile_n() / 4)) return;
    throw clh::Unsupported(file + ": " + std::to_string(t.items()) +
                           " items cannot share the float4s of a " + std::to_string(t.tile_m()) +
                           "x" + std::to_string(t.tile_k) + " and a " + std::to_string(t.tile_k) +
                           "x" + std::to_string(t.tile_n()) +
                           " tile evenly.\nTry --local 8,8 or --local 8,16.");
}

}  // namespace

harness::Passes with_scalar_loads(const Setup& setup, const Operands& p) {
    return harness::in_order(setup.queue(), {one_group_per_tile(setup, p, p.a, p.b)});
}

harness::Passes with_vector_loads(const Setup& setup, const Operands& p) {
    require_even_shares(tiling_of(setup), setup.step().kernel_file);
    std::vector<clh::Launch> passes;
    // A float4 must start at a multiple of 16 bytes. Rows that would break that are padded first.
    const auto aligned = [&](const clh::Buffer<float>& matrix, int rows, int columns) {
        if (columns % 4 == 0) return matrix;
        const Copy copy =
            padded(setup.runtime(), matrix, {rows, columns}, {rows, clh::round_up(columns, 4)});
        passes.push_back(copy.pass);
        return copy.buffer;
    };
    const clh::Buffer<float> a = aligned(p.a, p.m, p.k);
    const clh::Buffer<float> b = aligned(p.b, p.k, p.n);
    passes.push_back(one_group_per_tile(setup, p, a, b));
    return harness::in_order(setup.queue(), passes);
}

// A large tile does more per load, but gives few groups. The product ends when the busiest
// compute unit does, so estimate that unit's time for each tile, and take the least.
harness::Choice gpu_choice(const clh::Device& device, const Shape& shape) {
    struct Candidate {
        Tiling tiling;
        double speed;  // relative to the first, measured on an H100 with every unit busy
    };
    const std::vector<Candidate> candidates = {
        {{8, 16, 8, 16, 16}, 1.0},
        {{8, 8, 8, 8, 16}, 0.89},
        {{8, 8, 4, 4, 16}, 0.54},
    };
    const auto time = [&](const Candidate& candidate) {
        const Tiling& t = candidate.tiling;
        const bool fits = t.local_bytes() <= device.local_bytes &&
                          static_cast<size_t>(t.items()) <= device.max_group_size;
        const size_t turns =
            clh::divide_up(t.groups_across(shape) * t.groups_down(shape), device.compute_units);
        return fits ? static_cast<double>(turns) * t.tile_m() * t.tile_n() / candidate.speed
                    : HUGE_VAL;
    };
    const Tiling t = std::min_element(candidates.begin(), candidates.end(), [&](auto& x, auto& y) {
                         return time(x) < time(y);
                     })->tiling;
    return {"double_buffer",
            {static_cast<size_t>(t.width), static_cast<size_t>(t.height)},
            {{"ITEM_M", t.item_m}, {"ITEM_N", t.item_n}, {"TILE_K", t.tile_k}}};
}

}  // namespace matmul::peak
