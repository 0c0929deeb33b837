// Launches the steps that work on plain half-precision copies of A and B.
#include "plans.hpp"

namespace {

using harness::Passes;
using harness::Setup;

Passes convert_then_multiply(const Setup& setup, const Operands& p, const clh::Program& program,
                             const clh::Range& tile, const clh::Range& group) {
    std::vector<clh::Launch> passes;
    // The host never looks inside the copies, so they need no element type.
    const auto to_half = [&](const clh::Buffer<float>& matrix, int rows, int columns) {
        const int pitch = clh::round_up(columns, 4);
        const clh::Buffer<cl_half> copy(setup.runtime(), static_cast<size_t>(rows) * pitch);
        clh::Kernel kernel(program, "to_half");
        kernel.set_args(rows, columns, pitch, matrix, copy.memory());
        passes.emplace_back(kernel, clh::Range{copy.size()}, clh::Range{group.items()});
        return copy.memory();
    };
    const clh::Memory a = to_half(p.a, p.m, p.k);
    const clh::Memory b = to_half(p.b, p.k, p.n);

    clh::Kernel kernel(program, "matmul");
    kernel.set_args(p.m, p.n, p.k, a, b, p.c);
    const clh::Range items{clh::divide_up(p.columns(), tile[0]) * group[0],
                           clh::divide_up(p.rows(), tile[1]) * group[1]};
    passes.emplace_back(kernel, items, group);
    return harness::in_order(setup.queue(), passes);
}

}  // namespace

Passes with_half_storage(const Setup& setup, const Operands& p) {
    const clh::Program program = setup.build({{"WIDTH", 8},
                                              {"HEIGHT", 16},
                                              {"ITEM_M", 8},
                                              {"ITEM_N", 16},
                                              {"TILE_K", 8},
                                              {"WHOLE_TILES", 0}});
    return convert_then_multiply(setup, p, program, {128, 128}, {8, 16});
}

Passes with_one_warp_per_block(const Setup& setup, const Operands& p) {
    return convert_then_multiply(setup, p, setup.build(), {8, 16}, {32, 1});
}
