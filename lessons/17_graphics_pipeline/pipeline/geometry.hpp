// From shaded vertices to a list of triangles for each tile.
#pragma once

#include <array>

#include "pipeline/commands.hpp"
#include "pipeline/state.hpp"

namespace gfx {

inline Size tiles_of(Size size) {
    return {clh::divide_up<int>(size.width, TILE), clh::divide_up<int>(size.height, TILE)};
}

inline cl_int2 int2_of(Size size) {
    return {{size.width, size.height}};
}

class Geometry {
public:
    Geometry(Commands& commands, const clh::Program& fixed_stages);

    // Clips and projects `count` primitives. Returns how many triangles that makes.
    size_t assemble(const clh::Buffer<ClipVertex>& shaded, int primitive, size_t count, Size size);

    // Sorts those triangles into tiles. False if the lists would be too long to keep.
    bool bin(size_t count, Size size);

    // Tile i has the triangles lists[starts[i]] up to, but without, lists[starts[i + 1]].
    clh::Buffer<Triangle> triangles;
    clh::Buffer<Box> boxes;
    clh::Buffer<cl_uint> starts;
    clh::Buffer<cl_uint> lists;

private:
    void scan(const clh::Buffer<cl_uint>& numbers, size_t count, size_t level);
    size_t scan_and_total(const clh::Buffer<cl_uint>& numbers, size_t count);

    Commands& commands_;
    clh::Kernel assemble_, bin_, place_runs_, sum_spans_, scan_spans_;
    clh::Buffer<cl_uint> places_, counters_;
    std::array<clh::Buffer<cl_uint>, 6> sums_;  // for each level of a scan; SPAN^6 > 2^32
};

}  // namespace gfx
