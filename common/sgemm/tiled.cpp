#include "sgemm/tiled.hpp"

namespace matmul {
namespace {

// The tiling is compiled in, since it decides the sizes of the kernel's arrays.
clh::Program build_tiled(const clh::Runtime& runtime, const KernelFile& file, const Shape& p,
                         const Tiling& t) {
    const bool whole = p.m % t.tile_m() == 0 && p.n % t.tile_n() == 0 && p.k % t.tile_k == 0;
    clh::Defines macros = {{"WIDTH", t.width},   {"HEIGHT", t.height}, {"ITEM_M", t.item_m},
                           {"ITEM_N", t.item_n}, {"TILE_K", t.tile_k}, {"WHOLE_TILES", whole}};
    // It takes more registers, which the largest tiles cannot spare.
    if (!whole && p.k % t.tile_k == 0 && t.item_m * t.item_n <= 64) macros["REPEAT_EDGES"] = 1;
    macros.insert(file.macros.begin(), file.macros.end());
    return clh::build_program(runtime, clh::course_file(file.path), macros);
}

clh::Launch one_group_per_tile(const clh::Program& program, const Operands<float>& p,
                               const Tiling& t, const char* name = "matmul") {
    clh::Kernel kernel(program, name);
    kernel.set_args(p.m, p.n, p.k, p.a, p.b, p.c);
    const clh::Range items{t.groups_across(p) * t.width, t.groups_down(p) * t.height};
    return {kernel, items, t.group()};
}

// A float4 must start at a multiple of 16 bytes, so rows that would break that are padded.
struct Padding {
    explicit Padding(const Shape& p) : shape(p) {
        // If both are copied anyway, a long sum may as well be whole iterations.
        if (p.k % 4 != 0 && p.n % 4 != 0 && p.k > 256) shape.k = clh::round_up(p.k, 16);
        if (p.k % 4 != 0) of_a = {{clh::divide_up(shape.k, 4), p.m}};
        if (p.n % 4 != 0) of_b = {{clh::divide_up(p.n, 4), shape.k}};
    }

    static size_t vectors(cl_int2 size) { return static_cast<size_t>(size.s[0]) * size.s[1]; }
    size_t vectors() const { return vectors(of_a) + vectors(of_b); }

    Shape shape;     // of the product of the copies
    cl_int2 of_a{};  // the copy's float4s in a row, and its rows; 0 if there is no copy
    cl_int2 of_b{};
};

// Adds the launch that pads to `launches`, if one is needed.
Operands<float> with_aligned_rows(const clh::Runtime& runtime, const Operands<float>& p,
                                  clh::Launches& launches) {
    const Padding padding(p);
    if (padding.vectors() == 0) return p;
    const auto copy = [&](cl_int2 size) {
        const size_t floats = 4 * Padding::vectors(size);
        return floats == 0 ? clh::Buffer<float>() : clh::Buffer<float>(runtime, floats);
    };
    const clh::Buffer<float> a = copy(padding.of_a);
    const clh::Buffer<float> b = copy(padding.of_b);
    clh::Kernel kernel(clh::build_program(runtime, clh::course_file("kernels/matmul/rearrange.cl")),
                       "pad_operands");
    kernel.set_args(p.m, p.n, p.k, p.a, p.b, a, b, padding.of_a, padding.of_b);
    launches.emplace_back(kernel, clh::Range{padding.vectors()},
                          clh::shrink_to_fit(runtime.device, {256}, kernel.max_group_size()));
    return {padding.shape, a.size() > 0 ? a : p.a, b.size() > 0 ? b : p.b, p.c};
}

}  // namespace

clh::Launches register_tile(const clh::Runtime& runtime, const KernelFile& file,
                            const Operands<float>& p, const Tiling& tiling) {
    return {one_group_per_tile(build_tiled(runtime, file, p, tiling), p, tiling)};
}

clh::Launches vector_loads(const clh::Runtime& runtime, const KernelFile& file,
                           const Operands<float>& p, const Tiling& tiling) {
    require_even_shares(tiling, file.path);
    clh::Launches launches;
    const Operands<float> aligned = with_aligned_rows(runtime, p, launches);
    launches.push_back(
        one_group_per_tile(build_tiled(runtime, file, aligned, tiling), aligned, tiling));
    return launches;
}

clh::Launches split_sum(const clh::Runtime& runtime, const KernelFile& file,
                        const Operands<float>& p, const Tiling& tiling, int terms) {
    const size_t parts = clh::divide_up(p.k, terms);
    if (parts == 1) return vector_loads(runtime, file, p, tiling);
    require_even_shares(tiling, file.path);
    const clh::Buffer<float> partial_results(runtime, parts * p.rows() * p.columns());

    clh::Launches launches;
    const Operands<float> aligned = with_aligned_rows(runtime, p, launches);
    const clh::Program program = build_tiled(runtime, file, aligned, tiling);
    const clh::Range group = tiling.group();

    clh::Kernel multiply(program, "matmul_part");
    multiply.set_args(p.m, p.n, aligned.k, aligned.a, aligned.b, partial_results, terms);
    const clh::Range items{tiling.groups_across(p) * group[0], tiling.groups_down(p) * group[1],
                           parts};
    launches.emplace_back(multiply, items, clh::Range{group[0], group[1], 1});

    clh::Kernel add(program, "add_parts");
    add.set_args(p.m * p.n, static_cast<int>(parts), partial_results, p.c);
    launches.emplace_back(add, clh::Range{p.rows() * p.columns()}, clh::Range{group.items()});
    return launches;
}

clh::Launches unaligned(const clh::Runtime& runtime, const KernelFile& file,
                        const Operands<float>& p, const Tiling& tiling) {
    require_even_shares(tiling, file.path);
    if (tiling.items() % tiling.tile_k != 0) {
        throw clh::Unsupported(file.path + ": the items of a group must be a multiple of TILE_K." +
                               "\nTry --local 8,8 or --local 8,16.");
    }
    KernelFile sized = file;
    sized.macros["TILE_FITS"] = tiling.fits_in(p);
    const clh::Program program = build_tiled(runtime, sized, p, tiling);
    return {one_group_per_tile(program, p, tiling, "matmul_unaligned")};
}

size_t padding_bytes(const Shape& shape) {
    return Padding(shape).vectors() * sizeof(cl_float4);
}

void require_even_shares(const Tiling& tiling, const std::string& file) {
    const int items = tiling.items();
    const auto divides = [&](int rows, int pitch) {
        return items % pitch == 0 && rows % (items / pitch) == 0;
    };
    const int tile_k = tiling.tile_k;
    if (divides(tiling.tile_m(), tile_k / 4) && divides(tile_k, tiling.tile_n() / 4)) return;
    const auto text = [](size_t rows, size_t columns) { return clh::Range{rows, columns}.text(); };
    throw clh::Unsupported(file + ": " + std::to_string(items) +
                           " items cannot share the float4s of a " + text(tiling.tile_m(), tile_k) +
                           " and a " + text(tile_k, tiling.tile_n()) +
                           " tile evenly.\nTry --local 8,8 or --local 8,16.");
}

}  // namespace matmul
