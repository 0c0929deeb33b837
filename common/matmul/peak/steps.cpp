// The steps' parameters, and the choice among the steps.
#include "matmul/peak/plans.hpp"

namespace matmul::peak {

harness::Step gpu_step(const std::string& name, const std::string& parent,
                       const std::string& summary, Plan<float> plan) {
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
                       {"PANELS", {0, 2, 4, 6, 8, 12, 16}}};
    return step;
}

harness::Choice best_choice(const clh::Device& device, const Shape& shape) {
    return device.is_cpu() ? harness::Choice{"cpu_packed"} : gpu_choice(device, shape);
}

harness::Passes with_best(const clh::Runtime& runtime, const Operands& p) {
    const harness::Choice choice = best_choice(runtime.device, p);
    const bool for_cpu = choice.step == cpu_step().name;
    const Plan<float> plan = for_cpu ? with_packed_panels : with_vector_loads;
    harness::Step row = for_cpu ? cpu_step() : gpu_step(choice.step, "", "", plan);
    // The caller owns the operands and judges the result, so only the passes are wanted.
    row.prepare = [&](const harness::Setup& setup) {
        harness::Trial trial;
        trial.run = plan(setup, p);
        return trial;
    };
    const harness::Lesson table{"", "", {row}};
    const harness::Loaded nothing;
    return harness::Setup(table, nothing, &runtime, choice).prepare().run;
}

}  // namespace matmul::peak
