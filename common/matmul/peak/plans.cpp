#include "matmul/peak/plans.hpp"

namespace matmul::peak {
namespace {

using harness::Passes;
using harness::Setup;

constexpr long long usual_tile_k = 16;

KernelFile file_of(const Setup& setup) {
    return {setup.step().kernel_file, setup.parameters()};
}

}  // namespace

std::vector<harness::Parameter> tile_parameters() {
    return {{"ITEM_M", {8, 4, 16}}, {"ITEM_N", {16, 4, 8}}, {"TILE_K", {usual_tile_k, 8, 32}}};
}

std::vector<harness::Parameter> split_parameters() {
    std::vector<harness::Parameter> parameters = tile_parameters();
    parameters.push_back({"PARTS", {0, 1, 2, 4, 8, 16, 32, 64, 128, 256}});
    return parameters;
}

std::vector<harness::Parameter> cpu_parameters() {
    return {{"ROWS", {6, 4, 8, 12}},
            {"LANES", {0, 4, 8, 16}},
            {"VECTORS", {0, 1, 2, 3, 4}},
            {"DEPTH", {0, 128, 256, 384, 512, 1024}},
            {"PANELS", {0, 2, 4, 6, 8, 12, 16}}};
}

Tiling tiling_of(const Setup& setup) {
    const auto get = [&](const char* name) { return static_cast<int>(setup.parameter(name)); };
    return {static_cast<int>(setup.local()[0]), static_cast<int>(setup.local()[1]), get("ITEM_M"),
            get("ITEM_N"), get("TILE_K")};
}

Packing packing_of(const Setup& setup) {
    const auto get = [&](const char* name) { return static_cast<size_t>(setup.parameter(name)); };
    return {get("ROWS"), get("LANES"), get("VECTORS"), get("DEPTH"), get("PANELS")};
}

int terms_per_part(const Setup& setup, const Shape& shape) {
    const auto parts = static_cast<size_t>(setup.parameter("PARTS"));
    return matmul::terms_per_part(setup.device(), shape, tiling_of(setup), parts);
}

harness::Choice best_choice(const clh::Device& device, const Shape& shape) {
    return device.is_cpu() ? as_step({Method::cpu_packed}) : gpu_choice(device, shape);
}

harness::Choice gpu_choice(const clh::Device& device, const Shape& shape) {
    return as_step(choose_tiles(device, shape));
}

harness::Step fitted_to_local_memory(harness::Step step) {
    step.prepare = [prepare = step.prepare](const Setup& setup) {
        const Tiling tiling = tiling_of(setup);
        const bool fits = tiling.local_bytes() <= setup.device().local_bytes;
        if (fits || setup.local_was_chosen() || tiling.tile_k != usual_tile_k) {
            return prepare(setup);
        }
        harness::Choice shallower{setup.step().name, {}, setup.parameters()};
        shallower.parameters["TILE_K"] = usual_tile_k / 2;
        return setup.delegate(shallower);
    };
    return step;
}

Passes with_scalar_loads(const Setup& setup, const Operands& p) {
    return harness::in_order(setup.queue(),
                             register_tile(setup.runtime(), file_of(setup), p, tiling_of(setup)));
}

Passes with_vector_loads(const Setup& setup, const Operands& p) {
    return harness::in_order(setup.queue(),
                             vector_loads(setup.runtime(), file_of(setup), p, tiling_of(setup)));
}

Passes with_split_sum(const Setup& setup, const Operands& p) {
    return harness::in_order(setup.queue(), split_sum(setup.runtime(), file_of(setup), p,
                                                      tiling_of(setup), terms_per_part(setup, p)));
}

Passes with_packed_panels(const Setup& setup, const Operands& p) {
    return harness::in_order(setup.queue(),
                             cpu_packed(setup.runtime(), file_of(setup), p, packing_of(setup)));
}

Passes with_best(const clh::Runtime& runtime, const Operands& p) {
    return [p, multiply = sgemm(runtime, p)] { return multiply(p.a, p.b, p.c); };
}

harness::Step gpu_step(const std::string& name, const std::string& parent,
                       const std::string& summary, const Plan<float>& plan) {
    const std::string file = "kernels/matmul/" + name + ".cl";
    return {name, parent, summary, file, step(plan), {8, 16}, tile_parameters()};
}

harness::Step double_buffer_step() {
    return fitted_to_local_memory(gpu_step("double_buffer", "warp_layout",
                                           "load the next tiles while multiplying these",
                                           with_vector_loads));
}

harness::Step split_step() {
    harness::Step row = gpu_step("split_sum", "double_buffer",
                                 "for a small C: several groups share each sum", with_split_sum);
    row.parameters = split_parameters();
    // There may be fewer parts than PARTS asks for, so the record says how many.
    row.prepare = [prepare = row.prepare](const Setup& setup) {
        const Shape& shape = shape_of(setup);
        harness::Trial trial = prepare(setup);
        trial.details["parts"] =
            std::int64_t{clh::divide_up(shape.k, terms_per_part(setup, shape))};
        return trial;
    };
    return fitted_to_local_memory(row);
}

harness::Step cpu_step() {
    harness::Step row{"cpu_packed", "register_tile",
                      "for CPUs: a thread a core, packed panels, native vectors",
                      "kernels/matmul/cpu_packed.cl", step(with_packed_panels)};
    row.parameters = cpu_parameters();
    return row;
}

}  // namespace matmul::peak
