// Lesson 11: keep the sums in registers, and keep the arithmetic units fed.
#include "harness/tuning.hpp"
#include "plans.hpp"

namespace {

harness::Step gpu_step(const std::string& name, const std::string& parent,
                       const std::string& summary, matmul::Plan<float> plan) {
    return {name,
            parent,
            summary,
            "kernels/matmul/" + name + ".cl",
            matmul::step(plan),
            {8, 16},
            {{"ITEM_M", {8, 4, 16}}, {"ITEM_N", {16, 4, 8}}, {"TILE_K", {16, 8, 32}}}};
}

harness::Step cpu_step() {
    harness::Step step{"cpu_packed", "register_tile",
                       "for CPUs: a thread a block, packed panels, native vectors",
                       "kernels/matmul/cpu_packed.cl", matmul::step(with_packed_panels)};
    step.parameters = {{"ROWS", {6, 4, 8, 12}},
                       {"LANES", {0, 4, 8, 16}},
                       {"VECTORS", {0, 1, 2, 3, 4}},
                       {"DEPTH", {0, 128, 256, 384, 512, 1024}},
                       {"PANELS", {0, 2, 4, 8, 12, 16, 32}}};
    return step;
}

harness::Trial prepare_best(const harness::Setup& setup) {
    const harness::Choice fallback = setup.device().is_cpu()
                                         ? harness::Choice{"cpu_packed"}
                                         : gpu_choice(setup.device(), matmul::shape_of(setup));
    return setup.delegate(harness::tuned(setup, fallback));
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<harness::Step> steps = {
        gpu_step("register_tile", "", "each item computes a tile of C in registers",
                 with_scalar_loads),
        gpu_step("vector_loads", "register_tile", "load four floats at a time", with_vector_loads),
        gpu_step("warp_layout", "vector_loads", "compact warps, and no bank conflicts",
                 with_vector_loads),
        gpu_step("double_buffer", "warp_layout", "load the next tiles while multiplying these",
                 with_vector_loads),
        cpu_step(),
        {"best", "", "the step and the tile that suit the device and the shape", "", prepare_best},
    };
    return harness::run(
        matmul::lesson("11_matmul_peak", "Matrix multiplication at the machine's peak", steps),
        argc, argv);
}
