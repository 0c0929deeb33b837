// Lesson 13: from one work-item per pixel to the limits of the hardware, with lesson 03's bits.
// The table of steps, with the flags and the checks. steps.hpp says where the launches are.
#include <fmt/format.h>

#include "convolution/trials.hpp"
#include "convolve/choice.hpp"
#include "convolve/margin.hpp"
#include "roofline.hpp"
#include "steps.hpp"

namespace {

using convolution::Problem;
using harness::Setup;
using harness::Trial;

// For every record. A run has one device and one problem, so it is measured once.
harness::Details roofline_details(const clh::Runtime& runtime, const convolution::Shape& shape) {
    require_room(runtime.device, shape);
    static const Roofline roofline = measure_roofline(runtime, shape);
    return {{"copy_ms", roofline.copy_ms},
            {"arithmetic_ms", roofline.arithmetic_ms},
            {"operations_per_byte", shape.operations() / shape.compulsory_bytes()}};
}

// Checks and times the launches that `prepare` makes. `tolerance` is in grey levels.
Trial trial_of(const Setup& setup, const Problem& problem,
               const std::function<clh::Launches(const Buffers&)>& prepare, int tolerance = 0) {
    Trial trial;
    trial.details = roofline_details(setup.runtime(), problem.shape());
    const auto with_run = [&](const Buffers& buffers) {
        trial.run = harness::in_order(setup.queue(), prepare(buffers));
        return trial;
    };
    return on_device(setup.runtime(), problem, with_run, tolerance);
}

auto try_pixels(decltype(&fixed_size) step) {
    return [step](const Setup& setup, const Problem& problem) {
        return trial_of(setup, problem, [&](const Buffers& buffers) {
            return step(setup.runtime(), job_of(problem), buffers, setup.local());
        });
    };
}

auto try_blocks(decltype(&convolution::block) step, int tolerance = 0) {
    return [=](const Setup& setup, const Problem& problem) {
        const Block size{static_cast<int>(setup.parameter("COLUMNS")),
                         static_cast<int>(setup.parameter("ROWS"))};
        const auto prepare = [&](const Buffers& buffers) {
            return step(setup.runtime(), job_of(problem), buffers, size, setup.local());
        };
        return trial_of(setup, problem, prepare, tolerance);
    };
}

Trial try_cpu_vector(const Setup& setup, const Problem& problem) {
    const int rows = static_cast<int>(setup.parameter("ROWS"));
    return trial_of(setup, problem, [&](const Buffers& buffers) {
        return cpu_vector(setup.runtime(), job_of(problem), buffers, rows, setup.local());
    });
}

Trial try_estimate(const Setup& setup, const Problem& problem) {
    const Job job = job_of(problem);
    if (!can_estimate(job)) {
        Trial exact = try_blocks(convolution::known_weights)(setup, problem);
        harness::report_choice(exact, {"known_weights", setup.local(), setup.parameters()},
                               ", since the filter or its weights are too large to estimate");
        return exact;
    }
    Trial trial = try_blocks(convolution::estimate)(setup, problem);
    const double margin = convolution::margin_of(job.weights);
    trial.check = [margin, shares = uncertain_shares(job), check = trial.check] {
        harness::Verdict verdict = check();
        verdict.details = {{"margin", margin},
                           {"doubts_in_noise", shares.in_noise},
                           {"doubts_in_greys", shares.in_greys}};
        verdict.notes = fmt::format("with a margin of {:.2g}, {:.2f}% of a sample of noise and "
                                    "{:.1f}% of flat greys are uncertain",
                                    margin, 100 * shares.in_noise, 100 * shares.in_greys);
        return verdict;
    };
    return trial;
}

// Runs what convolve() would, unless `benchmark.py --tune` has found something faster.
Trial try_best(const Setup& setup, const Problem& problem) {
    const Job job = job_of(problem);
    const convolution::Choice chosen = choose(setup.device(), job);
    harness::Choice usual{chosen.step, chosen.group, {{"ROWS", chosen.block.rows}}};
    if (chosen.block.columns > 0) usual.parameters["COLUMNS"] = chosen.block.columns;

    // Tuning knows a filter only by its size, and estimating does not suit them all.
    const harness::Choice tuned = harness::tuned(setup, usual);
    return setup.delegate(tuned.step != "estimate" || estimate_pays(job) ? tuned : usual);
}

std::string place_on_roofline(const std::vector<harness::Record>& records) {
    std::string heading;
    std::string rows;
    for (const harness::Record& record : records) {
        if (!record.has_rate()) continue;
        const double copy = std::get<double>(record.details.at("copy_ms"));
        const double arithmetic = std::get<double>(record.details.at("arithmetic_ms"));
        heading =
            fmt::format("Copying the picture takes {} ms, and lesson 03's arithmetic alone {} ms.\n"
                        "So this problem is {}. A step that skips some of the arithmetic can pass "
                        "that limit.\n",
                        host::number_text(copy), host::number_text(arithmetic),
                        copy > arithmetic ? "memory-bound" : "compute-bound");
        rows += fmt::format("\n{:<15}{:>5}% of the roofline", record.step,
                            host::number_text(100 * std::max(copy, arithmetic) / record.ms, 2));
    }
    return heading + rows;
}

}  // namespace

int main(int argc, char** argv) {
    using convolution::band_group;
    using convolution::block_group;
    const clh::Range pixel_group{32, 8};
    const harness::Parameter rows{"ROWS", {8, 1, 2, 4, 6, 12}};
    const std::vector<harness::Parameter> block = {{"COLUMNS", {4, 1, 2, 8}}, rows};
    const std::vector<harness::Parameter> words = {{"COLUMNS", {4, 8, 16}}, rows};
    const std::vector<harness::Parameter> band = {{"ROWS", {8, 2, 4, 16, 32}}};
    const std::vector<harness::StepFor<Problem>> steps = {
        {"constant", "", "lesson 04's kernel: one item per pixel",
         "kernels/convolution/constant.cl", try_pixels(any_size), pixel_group},
        {"fixed_size", "constant", "the filter's size known at compile time",
         "kernels/convolution/fixed_size.cl", try_pixels(fixed_size), pixel_group},
        {"block", "fixed_size", "several pixels per item", "kernels/convolution/block.cl",
         try_blocks(convolution::block), block_group, block},
        {"wide_loads", "block", "aligned words instead of bytes",
         "kernels/convolution/wide_loads.cl", try_blocks(convolution::wide_loads), block_group,
         words},
        {"known_weights", "wide_loads", "the weights known at compile time",
         "kernels/convolution/known_weights.cl", try_blocks(convolution::known_weights),
         block_group, words},
        {"ptx_bytes", "known_weights", "for NVIDIA GPUs: quicker conversions, in inline PTX",
         "kernels/convolution/ptx_bytes.cl", try_blocks(convolution::ptx_bytes), block_group,
         words},
        {"estimate", "ptx_bytes", "integer sums; uncertain pixels are recomputed exactly",
         "kernels/convolution/estimate.cl", try_estimate, block_group, words},
        {"cpu_vector", "known_weights", "for CPUs: one item per band of rows, with vector types",
         "kernels/convolution/cpu_vector.cl", try_cpu_vector, band_group, band},
        {"separable", "block", "a row, then a column; within one grey level",
         "kernels/convolution/separable.cl", try_blocks(separable, 1), block_group, block},
        {"best", "", "the fastest exact step for this device and filter", "", try_best},
    };
    harness::Lesson lesson = convolution::lesson_for("13_fast_convolution", "Fast convolution",
                                                     steps, {"2048x2048", "gaussian:3"});
    lesson.closing_words = place_on_roofline;
    return harness::run(lesson, argc, argv);
}
