// Lesson 13: from one work-item per pixel to the limits of the hardware, with lesson 03's bits.
#include <cmath>

#include "harness/tuning.hpp"
#include "host/text.hpp"
#include "margin.hpp"
#include "plans.hpp"
#include "roofs.hpp"

namespace {

// On a GPU a larger block saves conversions, until its code outgrows the instruction cache. So the
// more weights there are, the smaller the block.
harness::Choice exact_choice(const clh::Device& device, const convolution::Shape& shape) {
    if (!is_small_filter(shape)) return {"block"};
    const bool has_ptx = has_ptx_bytes(device);
    const std::string step = has_ptx ? "ptx_bytes" : "known_weights";
    if (shape.taps() <= 9 && has_ptx) return {step, {256, 1}, {{"COLUMNS", 8}, {"ROWS", 12}}};
    if (shape.taps() <= 12) return {step, {}, {{"COLUMNS", 8}, {"ROWS", 8}}};
    if (shape.taps() <= 30) return {step, {}, {{"COLUMNS", 4}, {"ROWS", 8}}};
    if (shape.taps() <= 49 && has_ptx) return {step, {256, 1}, {{"COLUMNS", 4}, {"ROWS", 6}}};
    return {step, {}, {{"COLUMNS", 4}, {"ROWS", 4}}};
}

harness::Choice estimating_choice(const convolution::Shape& shape) {
    if (shape.taps() <= 12) return {"estimate", {}, {{"COLUMNS", 8}, {"ROWS", 12}}};
    if (shape.taps() <= 30) return {"estimate", {}, {{"COLUMNS", 4}, {"ROWS", 12}}};
    if (shape.taps() <= 49) return {"estimate", {}, {{"COLUMNS", 4}, {"ROWS", 8}}};
    return {"estimate", {}, {{"COLUMNS", 4}, {"ROWS", 4}}};
}

// A taller band converts fewer rows twice, but every core needs some bands.
harness::Choice cpu_choice(const clh::Device& device, const convolution::Shape& shape) {
    const size_t tall_bands = std::max(0, shape.height - shape.filter_height + 1) / 16;
    return {"cpu_vector", {}, {{"ROWS", tall_bands >= 4 * size_t{device.compute_units} ? 16 : 8}}};
}

harness::Trial best(const harness::Setup& setup) {
    const clh::Device& device = setup.device();
    const convolution::Problem& problem = convolution::problem_of(setup);
    const convolution::Shape& shape = problem.shape();
    const harness::Choice exact =
        device.is_cpu() ? cpu_choice(device, shape) : exact_choice(device, shape);
    const harness::Choice choice =
        harness::tuned(setup, has_ptx_bytes(device) ? estimating_choice(shape) : exact);
    if (choice.step != "estimate") return setup.delegate(choice);

    // That choice knows a filter only by its size, and estimating does not suit them all.
    return setup.delegate(is_small_filter(shape) && estimate_pays(problem) ? choice : exact);
}

harness::Trial estimate(const harness::Setup& setup) {
    const convolution::Problem& problem = convolution::problem_of(setup);
    const double margin = margin_of(problem.filter());
    if (!is_small_filter(problem.shape()) || std::isinf(margin)) {
        const clh::Range local = setup.local_was_chosen() ? setup.local() : clh::Range{};
        harness::Trial exact = setup.delegate({"known_weights", local, setup.parameters()});
        std::get<std::string>(exact.details.at("chosen")) +=
            ", since the filter or its weights are too large to estimate";
        return exact;
    }
    harness::Trial trial = convolution::step(estimated)(setup);
    trial.check = [margin, doubts = doubts_of(problem), check = trial.check] {
        harness::Verdict verdict = check();
        verdict.details = {{"margin", margin},
                           {"doubts_in_noise", doubts.in_noise},
                           {"doubts_in_greys", doubts.in_greys}};
        verdict.notes = "a margin of " + host::number_text(margin, 2) + " leaves in doubt " +
                        host::number_text(100 * doubts.in_noise, 1) +
                        "% of a sample of noise and " +
                        host::number_text(100 * doubts.in_greys, 2) + "% of flat greys";
        return verdict;
    };
    return trial;
}

}  // namespace

int main(int argc, char** argv) {
    using convolution::step;
    const clh::Range pixel_group{32, 8};
    const clh::Range block_group{128, 1};
    const harness::Parameter rows{"ROWS", {8, 1, 2, 4, 6, 12}};
    const std::vector<harness::Parameter> block = {{"COLUMNS", {4, 1, 2, 8}}, rows};
    const std::vector<harness::Parameter> words = {{"COLUMNS", {4, 8, 16}}, rows};
    const std::vector<harness::Parameter> band = {{"ROWS", {8, 2, 4, 16, 32}}};
    const clh::Range one_item{1};
    const std::vector<harness::Step> steps = {
        {"constant", "", "lesson 04's kernel: one item per pixel",
         "kernels/convolution/constant.cl", step(with_any_size), pixel_group},
        {"fixed_size", "constant", "the filter's size known at compile time",
         "kernels/convolution/fixed_size.cl", step(with_fixed_size), pixel_group},
        {"block", "fixed_size", "several pixels per item", "kernels/convolution/block.cl",
         step(in_blocks), block_group, block},
        {"wide_loads", "block", "aligned words instead of bytes",
         "kernels/convolution/wide_loads.cl", step(in_words), block_group, words},
        {"known_weights", "wide_loads", "the weights known at compile time",
         "kernels/convolution/known_weights.cl", step(with_known_weights), block_group, words},
        {"ptx_bytes", "known_weights", "for NVIDIA GPUs: quicker conversions, in inline PTX",
         "kernels/convolution/ptx_bytes.cl", step(with_ptx_bytes), block_group, words},
        {"estimate", "ptx_bytes", "fused sums, and lesson 03's only where they leave a doubt",
         "kernels/convolution/estimate.cl", estimate, block_group, words},
        {"cpu_vector", "known_weights", "for CPUs: one item per band of rows, with vector types",
         "kernels/convolution/cpu_vector.cl", step(in_bands), one_item, band},
        {"separable", "block", "a row, then a column; within one grey level",
         "kernels/convolution/separable.cl", step(separated, 1), block_group, block},
        {"best", "", "the fastest exact step for this device and filter", "", best},
    };
    harness::Lesson lesson = convolution::lesson("13_fast_convolution", "Fast convolution", steps,
                                                 {"2048x2048", "gaussian:3"});
    add_roofs(lesson);
    return harness::run(lesson, argc, argv);
}
