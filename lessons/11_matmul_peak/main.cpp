// Lesson 11: keep the sums in registers, and keep the arithmetic units fed.
// The table of steps. The launches are in common/sgemm/tiled.cpp and cpu_packed.cpp, where
// matmul::sgemm uses them too.
#include "matmul/peak/plans.hpp"
#include "sgemm/dot_products.hpp"

namespace {

using harness::Setup;
using harness::Trial;
using matmul::peak::tiling_of;
using Operands = matmul::Operands<float>;

// `step` takes the runtime, the kernel's file and the operands, and then `settings`.
template <class Step, class... Settings>
Trial trial_of(const Setup& setup, Step step, const Settings&... settings) {
    const matmul::KernelFile file{setup.step().kernel_file};
    return matmul::step([&](const Setup&, const Operands& p) {
        return harness::in_order(setup.queue(), step(setup.runtime(), file, p, settings...));
    })(setup);
}

// For the kernels that read float4s, and so need padded copies of some matrices.
template <class Step, class... Settings>
Trial trial_with_padding(const Setup& setup, Step step, const Settings&... settings) {
    const matmul::Shape& shape = matmul::shape_of(setup);
    matmul::require_even_shares(tiling_of(setup), setup.step().kernel_file);
    const size_t padding = matmul::padding_bytes(shape);
    if (padding > matmul::workspace_limit(shape)) {
        return matmul::trial_without_copies(setup, padding);
    }
    return trial_of(setup, step, settings...);
}

Trial try_register_tile(const Setup& setup) {
    return trial_of(setup, matmul::register_tile, tiling_of(setup));
}

Trial try_vector_loads(const Setup& setup) {
    return trial_with_padding(setup, matmul::vector_loads, tiling_of(setup));
}

// There may be fewer parts than PARTS asks for, so the record says how many.
Trial try_split_sum(const Setup& setup) {
    const matmul::Shape& shape = matmul::shape_of(setup);
    const int terms = matmul::peak::terms_per_part(setup, shape);
    Trial trial = trial_with_padding(setup, matmul::split_sum, tiling_of(setup), terms);
    trial.details["parts"] = std::int64_t{clh::divide_up(shape.k, terms)};
    return trial;
}

Trial try_unaligned(const Setup& setup) {
    return trial_of(setup, matmul::unaligned, tiling_of(setup));
}

Trial try_dot_products(const Setup& setup) {
    const matmul::Shape& shape = matmul::shape_of(setup);
    if (shape.m > 64 && shape.n > 64) {
        throw clh::Unsupported("Only for a C of few rows or columns. Try --size 4096x1x4096.");
    }
    return trial_of(setup, matmul::dot_products, setup.local());
}

Trial try_cpu_packed(const Setup& setup) {
    return trial_of(setup, matmul::cpu_packed, matmul::peak::packing_of(setup));
}

// Until it is tuned, this runs what matmul::sgemm does.
Trial try_best(const Setup& setup) {
    const matmul::Choice choice = matmul::choose(setup.device(), matmul::shape_of(setup));
    return setup.delegate(harness::tuned(setup, matmul::as_step(choice)));
}

}  // namespace

int main(int argc, char** argv) {
    using matmul::peak::fitted_to_local_memory;
    const clh::Range group{8, 16};
    const std::vector<harness::Parameter> tile = matmul::peak::tile_parameters();
    const std::vector<harness::Step> steps = {
        {"register_tile", "", "each item computes a tile of C in registers",
         "kernels/matmul/register_tile.cl", try_register_tile, group, tile},
        {"vector_loads", "register_tile", "load four floats at a time",
         "kernels/matmul/vector_loads.cl", try_vector_loads, group, tile},
        {"warp_layout", "vector_loads", "compact warps, and fewer bank conflicts",
         "kernels/matmul/warp_layout.cl", try_vector_loads, group, tile},
        fitted_to_local_memory({"double_buffer", "warp_layout",
                                "load the next tiles while multiplying these",
                                "kernels/matmul/double_buffer.cl", try_vector_loads, group, tile}),
        fitted_to_local_memory({"split_sum", "double_buffer",
                                "for a small C: several groups share each sum",
                                "kernels/matmul/split_sum.cl", try_split_sum, group,
                                matmul::peak::split_parameters()}),
        fitted_to_local_memory({"unaligned", "double_buffer",
                                "for rows of odd length: single floats, and no padded copies",
                                "kernels/matmul/unaligned.cl", try_unaligned, group, tile}),
        {"dot_products", "", "for a matrix times a vector: several items share each sum",
         "kernels/matmul/dot_products.cl", try_dot_products, clh::Range{16, 16}},
        {"cpu_packed", "register_tile", "for CPUs: a thread a core, packed panels, native vectors",
         "kernels/matmul/cpu_packed.cl", try_cpu_packed, clh::Range(),
         matmul::peak::cpu_parameters()},
        {"best", "", "the step and the tile that suit the device and the shape", "", try_best},
    };
    harness::Lesson lesson =
        matmul::lesson("11_matmul_peak", "Matrix multiplication at the machine's peak", steps);
    lesson.columns.emplace_back("parts");
    return harness::run(lesson, argc, argv);
}
