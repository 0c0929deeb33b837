// The launches of split_warpgroup. The numbers here mirror kernels/tensor/split_packing.cl and
// split_warpgroup.cl.
#include "guard.hpp"
#include "hopper.hpp"
#include "steps.hpp"

namespace {

constexpr size_t tile_lines = 128;
constexpr size_t stage_terms = 64;

// A tensor core truncates the sum of a whole stage, so this needs a longer sum than split_half to
// stay within float's error bound.
constexpr int shortest_sum = 2 * stage_terms;

// The packed copies are padded with zeros to whole tiles and stages.
struct Padded {
    explicit Padded(const matmul::Shape& p)
        : rows(clh::round_up(p.rows(), tile_lines)),
          columns(clh::round_up(p.columns(), tile_lines)),
          depth(clh::round_up(p.depth(), stage_terms)) {}

    size_t tiles() const { return rows / tile_lines * (columns / tile_lines); }
    size_t lines() const { return rows + columns; }

    size_t rows;
    size_t columns;
    size_t depth;
};

}  // namespace

Enqueue split_warpgroups(const clh::Runtime& runtime, const Operands& p, const Guard& guard) {
    if (p.k < shortest_sum) return guard.redo_everything();

    const Padded padded(p);
    const clh::Buffer<cl_int> balance(runtime, std::vector<cl_int>(padded.depth),
                                      CL_MEM_READ_WRITE);
    // A high and a low half take the room of one float, so a uint4 stands for four elements.
    const clh::Buffer<cl_uint4> packed_a(runtime, padded.rows * padded.depth / 4);
    const clh::Buffer<cl_uint4> packed_b(runtime, padded.columns * padded.depth / 4);
    const clh::Buffer<Line> rows_of_a(runtime, padded.rows);
    const clh::Buffer<Line> columns_of_b(runtime, padded.columns);

    clh::Kernel pack(
        clh::build_program(runtime, clh::course_file("kernels/tensor/split_packing.cl")), "pack");
    pack.set_args(p.m, p.n, p.k, p.a, p.b, balance.memory(), packed_a, packed_b, rows_of_a,
                  columns_of_b);
    const clh::Launch first = balancing(runtime, p, balance, 32);

    const clh::Program program =
        clh::build_program(runtime, clh::course_file("kernels/tensor/split_warpgroup.cl"));
    clh::Kernel product(rebuilt_for_hopper(runtime, program), "matmul");
    product.set_args(p.m, p.n, p.k, packed_a, packed_b, p.c, rows_of_a, columns_of_b,
                     guard.flags());
    constexpr size_t group = 2 * 128 + 32;  // two warpgroups that multiply, and a warp that loads

    const clh::Launch last =
        guard.check_and_redo(rows_of_a, columns_of_b, Guard::Examine::flagged_tiles);
    return [=, queue = runtime.queue] {
        const clh::Event start = first.enqueue(queue);
        enqueue_in_between(queue, pack, {padded.lines(), 32}, {8, 32});
        enqueue_in_between(queue, product, {padded.tiles() * group}, {group});
        return clh::Events{start, last.enqueue(queue)};
    };
}

size_t workspace_of_split_warpgroups(const matmul::Shape& shape) {
    if (shape.k < shortest_sum) return 0;  // no copies, and a flag for 4096 elements of C
    const Padded padded(shape);
    return padded.lines() * (padded.depth * sizeof(float) + sizeof(Line)) +
           padded.depth * sizeof(cl_int) + Guard::workspace(shape);
}

// Both times are in microseconds, from figures measured on an H100.
bool split_warpgroups_pays(const clh::Device& device, const matmul::Shape& shape) {
    if (shape.k < shortest_sum) return false;
    const Padded padded(shape);
    const auto depth = static_cast<double>(padded.depth);
    const auto waves = static_cast<double>(clh::divide_up(padded.tiles(), device.compute_units));
    const double launching = 13;
    const double packing = static_cast<double>(padded.lines()) * depth / 210e3;
    const double multiplying = waves * (3 + depth / 58);
    const double in_plain_floats =
        8 + shape.flop() / (340e3 * static_cast<double>(device.compute_units));
    return launching + packing + multiplying < in_plain_floats;
}
