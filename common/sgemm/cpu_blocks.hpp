// Cuts C into the blocks that the groups of cpu_packed.cl take, one after another.
#pragma once

#include "sgemm/operands.hpp"

namespace matmul {

// As in the kernel. `right` and `bottom` are the first column and row after the block.
struct Block {
    cl_int left, right;
    cl_int top, bottom;
};

// A block is made of whole strips and panels, except at the edges of C.
struct Grain {
    size_t strip_rows;
    size_t panel_columns;
    size_t most_panels;  // in a block
};

// Cores of equal speed get equal work. Since the last blocks are the smallest, cores of different
// speeds finish at about the same time too.
std::vector<Block> blocks_of_c(const Shape& shape, const Grain& grain, size_t cores);

}  // namespace matmul
