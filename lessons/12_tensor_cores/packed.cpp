// The steps that pack A and B in fragment order. The numbers here mirror
// kernels/tensor/packing.cl and warp_tile.cl.
#include "guard.hpp"
#include "hopper.hpp"
#include "steps.hpp"

namespace {

constexpr size_t warp = 32;
constexpr size_t block_lines = 16;
constexpr size_t tile_lines = 128;
constexpr size_t widest_tile = 256;
constexpr size_t items_per_group = 128;

struct Format {
    size_t depth;  // the terms of the sum that one instruction covers
    size_t parts;  // the numbers that stand for one float
    size_t rounds_at_once = 1;
    size_t blocks_at_once = 1;

    size_t rounds(size_t k) const {
        return clh::round_up(clh::divide_up(k, depth), rounds_at_once);
    }
    // A tile that overhangs C reads up to a tile's blocks past the last one.
    size_t packed_vectors(size_t lines, size_t k) const {
        const size_t blocks = clh::round_up(clh::divide_up(lines, block_lines), blocks_at_once);
        return (blocks * rounds(k) + widest_tile / block_lines) * parts * warp;
    }
    size_t bytes_of_copies(const matmul::Shape& p) const {
        const size_t vectors =
            packed_vectors(p.rows(), p.depth()) + packed_vectors(p.columns(), p.depth());
        return vectors * sizeof(cl_uint4);
    }
};

constexpr Format tf32_format{8, 1};
constexpr Format half_format{16, 1};
constexpr Format split_format{16, 2};
constexpr Format warpgroup_format{16, 1, 4, widest_tile / block_lines};

// Splitting a product costs as much accuracy as some thirty float additions, so only a longer sum
// stays within float's error bound.
constexpr int shortest_split_sum = 64;

// A or B, as the packing kernels see it.
struct Operand {
    Operand(const clh::Runtime& runtime, const Operands& p, bool is_right, Format format)
        : matrix(is_right ? p.b : p.a),
          lines(is_right ? p.n : p.m),
          k(p.k),
          is_b(is_right ? 1 : 0),
          blocks(clh::divide_up(static_cast<size_t>(lines), block_lines)),
          rounds(format.rounds(p.depth())),
          packed(runtime, format.packed_vectors(lines, p.depth())) {}

    // Runs kernel `name` with a warp for each block and each batch of rounds.
    template <class... Buffers>
    clh::Launch pass(const clh::Program& program, const char* name, size_t rounds_per_warp,
                     const Buffers&... buffers) const {
        clh::Kernel kernel(program, name);
        kernel.set_args(lines, k, is_b, matrix, buffers...);
        return {kernel, {blocks * clh::divide_up(rounds, rounds_per_warp) * warp}, {256}};
    }

    clh::Buffer<float> matrix;
    int lines;
    int k;
    int is_b;
    size_t blocks;
    size_t rounds;
    clh::Buffer<cl_uint4> packed;
};

std::pair<Operand, Operand> operands(const clh::Runtime& runtime, const Operands& p,
                                     Format format) {
    return {{runtime, p, false, format}, {runtime, p, true, format}};
}

template <class... Buffers>
clh::Launch product(const clh::Program& program, const Operands& p, const Operand& a,
                    const Operand& b, const Buffers&... more) {
    clh::Kernel kernel(program, "matmul");
    kernel.set_args(p.m, p.n, p.k, a.packed, b.packed, p.c, more...);
    const size_t tiles =
        clh::divide_up(p.rows(), tile_lines) * clh::divide_up(p.columns(), tile_lines);
    return {kernel, {tiles * items_per_group}, {items_per_group}};
}

}  // namespace

clh::Launch balancing(const clh::Runtime& runtime, const Operands& p,
                      const clh::Buffer<cl_int>& balance, size_t samples) {
    const std::string file = clh::course_file("kernels/tensor/balance.cl");
    clh::Kernel kernel(clh::build_program(runtime, file), "find_balance");
    kernel.set_args(p.m, p.n, p.k, p.a, p.b, balance);
    return {kernel, {p.depth() * samples}, {samples}};
}

clh::Launches packed_tf32(const clh::Runtime& runtime, const Operands& p) {
    const auto [a, b] = operands(runtime, p, tf32_format);
    const clh::Program program =
        clh::build_program(runtime, clh::course_file("kernels/tensor/tf32.cl"));
    return {a.pass(program, "pack", 1, a.packed), b.pass(program, "pack", 1, b.packed),
            product(program, p, a, b)};
}

clh::Launches packed_halves(const clh::Runtime& runtime, const Operands& p, int stages) {
    const auto [a, b] = operands(runtime, p, half_format);
    const clh::Program program = clh::build_program(
        runtime, clh::course_file("kernels/tensor/half.cl"), {{"STAGES", stages}});
    return {a.pass(program, "pack", 1, a.packed), b.pass(program, "pack", 1, b.packed),
            product(program, p, a, b)};
}

Enqueue split_halves(const clh::Runtime& runtime, const Operands& p, const Guard& guard) {
    if (p.k < shortest_split_sum) return guard.redo_everything();

    constexpr size_t rounds_per_warp = 8;  // as in scaling.cl
    const auto [a, b] = operands(runtime, p, split_format);
    const clh::Buffer<cl_int> balance(runtime, p.depth());
    const clh::Buffer<Line> rows_of_a(runtime, clh::round_up(p.rows(), block_lines));
    const clh::Buffer<Line> columns_of_b(runtime, clh::round_up(p.columns(), block_lines));

    const clh::Program program =
        clh::build_program(runtime, clh::course_file("kernels/tensor/split_half.cl"));
    const clh::Launches launches = {
        balancing(runtime, p, balance, 128),
        a.pass(program, "find_largest", rounds_per_warp, balance, rows_of_a),
        a.pass(program, "pack", rounds_per_warp, a.packed, balance, rows_of_a),
        b.pass(program, "find_largest", rounds_per_warp, balance, columns_of_b),
        b.pass(program, "pack", rounds_per_warp, b.packed, balance, columns_of_b),
        product(program, p, a, b, rows_of_a, columns_of_b),
        guard.check_and_redo(rows_of_a, columns_of_b, Guard::Examine::all_tiles)};
    return [=, queue = runtime.queue] {
        clh::Events events = {rows_of_a.fill(queue, {}), columns_of_b.fill(queue, {})};
        for (const clh::Event& event : clh::enqueue(queue, launches)) events.push_back(event);
        return events;
    };
}

Enqueue warpgroups(const clh::Runtime& runtime, const Operands& p, int stages) {
    const auto [a, b] = operands(runtime, p, warpgroup_format);
    const clh::Program program = clh::build_program(
        runtime, clh::course_file("kernels/tensor/warpgroup.cl"), {{"STAGES", stages}});
    clh::Kernel kernel(rebuilt_for_hopper(runtime, program), "matmul");
    kernel.set_args(p.m, p.n, p.k, a.packed, b.packed, p.c);
    const clh::Launches packing = {a.pass(program, "pack", 1, a.packed),
                                   b.pass(program, "pack", 1, b.packed)};

    const size_t tiles =
        clh::divide_up(p.rows(), tile_lines) * clh::divide_up(p.columns(), widest_tile);
    // The fewest groups that finish as early as one for each compute unit would.
    const size_t tiles_each = clh::divide_up(tiles, runtime.device.compute_units);
    const size_t groups = clh::divide_up(tiles, tiles_each);
    constexpr size_t group = 3 * items_per_group;  // two warpgroups multiply, and one loads
    return [=, queue = runtime.queue] {
        clh::Events events = clh::enqueue(queue, packing);
        events.push_back(enqueue_on_hopper(queue, kernel, {groups * group}, {group}));
        return events;
    };
}

size_t workspace_of_tf32(const matmul::Shape& shape) {
    return tf32_format.bytes_of_copies(shape);
}

size_t workspace_of_halves(const matmul::Shape& shape) {
    return half_format.bytes_of_copies(shape);
}

size_t workspace_of_split_halves(const matmul::Shape& shape) {
    if (shape.k < shortest_split_sum) return 0;  // no copies, and a flag for 4096 elements of C
    const size_t lines =
        clh::round_up(shape.rows(), block_lines) + clh::round_up(shape.columns(), block_lines);
    return split_format.bytes_of_copies(shape) + lines * sizeof(Line) +
           shape.depth() * sizeof(cl_int) + Guard::workspace(shape);
}

size_t workspace_of_warpgroups(const matmul::Shape& shape) {
    return warpgroup_format.bytes_of_copies(shape);
}
