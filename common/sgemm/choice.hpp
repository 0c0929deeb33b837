// Which of lesson 11's kernels, and which tile, suit a device and a shape.
#pragma once

#include "sgemm/tiled.hpp"

namespace matmul {

enum class Method { register_tile, double_buffer, split_sum, dot_products, cpu_packed, unaligned };

// The name of its step in lesson 11, and of its file in kernels/matmul.
std::string name_of(Method method);

struct Choice {
    Method method;
    Tiling tiling{};   // not for cpu_packed; dot_products has only its work-group
    size_t parts = 1;  // for split_sum
};

// What sgemm() runs, and lesson 11's `best` until it is tuned.
Choice choose(const clh::Device& device, const Shape& shape);
Choice choose_for_gpu(const clh::Device& device, const Shape& shape);
// The quickest of register_tile, double_buffer and split_sum.
Choice choose_tiles(const clh::Device& device, const Shape& shape);

// Tiles of at most 16 x 16 for register_tile.cl. It needs no workspace, and so takes the matrices
// that are too thin to pad: a padded copy of one long column is four times its size.
Tiling small_tiling(const clh::Device& device);

// The length of each of about `parts` parts of the sum: whole iterations, and long enough for all
// partial results to fit the workspace. With 0 for `parts`, the shape decides.
int terms_per_part(const clh::Device& device, const Shape& shape, const Tiling& tiling,
                   size_t parts);

}  // namespace matmul
