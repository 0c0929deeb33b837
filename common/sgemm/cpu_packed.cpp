#include "sgemm/cpu_packed.hpp"

#include <algorithm>

#include "sgemm/cpu_blocks.hpp"

namespace matmul {
namespace {

// Six rows of sums, one row of the panel and one value of A must fit in the vector registers.
// AVX2 has 16 of them, which allows two vectors a row. AVX-512 and NEON have 32, which allow four.
size_t vectors_per_row(size_t lanes) {
#if defined(__aarch64__) || defined(_M_ARM64)
    constexpr bool has_neon = true;
#else
    constexpr bool has_neon = false;
#endif
    return has_neon || lanes == 16 ? 4 : 2;
}

// Fills in what `wanted` leaves at 0.
Packing fitted(const clh::Device& device, const Shape& p, const Packing& wanted) {
    Packing packing = wanted;
    const auto unless_given = [](size_t& value, size_t automatic) {
        if (value == 0) value = automatic;
    };
    const size_t native = clh::device_info<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    unless_given(packing.lanes, std::clamp<size_t>(native, 4, 16));
    const size_t vectors_in_c = clh::divide_up(p.columns(), packing.lanes);
    unless_given(packing.vectors, std::min(vectors_per_row(packing.lanes), vectors_in_c));

    // PoCL gives the size of the level-2 cache as that of local memory. B gets 3/8 of it, since
    // A and C pass through too.
    const size_t room = std::min<size_t>(device.local_bytes, 1024 * 1024) / 8 * 3 / sizeof(float);
    unless_given(packing.depth, std::clamp<size_t>(room / 1536 * 16, 16, 512));
    // Wider blocks would read A less often, but leave too few to share out among many cores.
    const size_t columns = std::min<size_t>(room / packing.depth, 128);
    unless_given(packing.panels, std::max<size_t>(columns / (packing.lanes * packing.vectors), 1));
    return packing;
}

}  // namespace

clh::Launches cpu_packed(const clh::Runtime& runtime, const KernelFile& file,
                         const Operands<float>& p, const Packing& wanted) {
    const clh::Device& device = runtime.device;
    if (device.is_gpu() && !device.is_cpu()) {
        throw clh::Unsupported("cpu_packed has one item in a group, which leaves a GPU idle.");
    }
    const auto [rows, lanes, vectors, depth, panels] = fitted(device, p, wanted);
    const size_t panel = lanes * vectors;
    clh::require_local_memory(device, panels * panel * (depth + 1) * sizeof(float), file.path);

    const std::vector<Block> blocks = blocks_of_c(p, {rows, panel, panels}, device.compute_units);
    const clh::Buffer<Block> list(runtime, blocks);
    const clh::Buffer<cl_int> counter(runtime, std::vector<cl_int>{0}, CL_MEM_READ_WRITE);

    clh::Defines macros = {{"ROWS", rows},
                           {"LANES", lanes},
                           {"VECTORS", vectors},
                           {"DEPTH", depth},
                           {"PANELS", panels}};
    macros.insert(file.macros.begin(), file.macros.end());
    clh::Kernel kernel(clh::build_program(runtime, clh::course_file(file.path), macros), "matmul");
    kernel.set_args(p.m, p.n, p.k, p.a, p.b, p.c, list, static_cast<int>(blocks.size()), counter);
    const size_t groups = std::min<size_t>(blocks.size(), device.compute_units);
    return {clh::Launch(kernel, {groups, 1}, {1, 1})};
}

}  // namespace matmul
