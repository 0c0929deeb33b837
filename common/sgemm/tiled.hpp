// The launches of lesson 11's register-tiled kernels, which are made for GPUs.
#pragma once

#include "sgemm/operands.hpp"

namespace matmul {

// How a product is divided. A work-group of width x height items computes one tile of C, and each
// item item_m x item_n elements of that tile. An iteration takes tile_k terms of the sum.
struct Tiling {
    int width;
    int height;
    int item_m;
    int item_n;
    int tile_k;

    int tile_m() const { return height * item_m; }
    int tile_n() const { return width * item_n; }
    int items() const { return width * height; }
    clh::Range group() const { return {static_cast<size_t>(width), static_cast<size_t>(height)}; }
    size_t groups_across(const Shape& p) const { return clh::divide_up(p.n, tile_n()); }
    size_t groups_down(const Shape& p) const { return clh::divide_up(p.m, tile_m()); }
    bool fits_in(const Shape& p) const { return tile_m() <= p.m && tile_n() <= p.n; }
    // Two buffers, each with a spare float4 in every row of A's tile.
    size_t local_bytes() const { return 2 * sizeof(float) * tile_k * (tile_m() + 4 + tile_n()); }
};

// For register_tile.cl, which reads A and B as they are.
clh::Launches register_tile(const clh::Runtime& runtime, const KernelFile& file,
                            const Operands<float>& p, const Tiling& tiling);

// For vector_loads.cl, warp_layout.cl and double_buffer.cl, which read float4s. A and B are first
// copied, in one launch, if their rows need padding.
clh::Launches vector_loads(const clh::Runtime& runtime, const KernelFile& file,
                           const Operands<float>& p, const Tiling& tiling);

// For split_sum.cl: the same, in parts of `terms` terms, which a last launch adds up.
clh::Launches split_sum(const clh::Runtime& runtime, const KernelFile& file,
                        const Operands<float>& p, const Tiling& tiling, int terms);

// For unaligned.cl, which reads rows of any length as they are.
clh::Launches unaligned(const clh::Runtime& runtime, const KernelFile& file,
                        const Operands<float>& p, const Tiling& tiling);

// The workspace that the padded copies take.
size_t padding_bytes(const Shape& shape);

// The kernels that read float4s need every item to copy equally many, and the group to cover whole
// rows of a tile at a time. Throws clh::Unsupported otherwise.
void require_even_shares(const Tiling& tiling, const std::string& file);

}  // namespace matmul
