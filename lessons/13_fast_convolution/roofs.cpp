#include "roofs.hpp"

#include <iomanip>
#include <sstream>

#include "plans.hpp"

namespace {

using convolution::Shape;
using convolution::typical_ms;

constexpr int chains = 12;

// The first product needs no addition.
double operations(const Shape& shape) {
    return (2.0 * shape.taps() - 1) * static_cast<double>(shape.out_pixels());
}

clh::Range group_for(const clh::Kernel& kernel) {
    return {std::min<size_t>(256, kernel.max_group_size())};
}

// Drivers differ in which way of copying is faster, so this takes the better of the two.
double copy_ms(const clh::Runtime& runtime, const clh::Program& program, const Shape& shape) {
    const size_t words = clh::divide_up(shape.pixels(), sizeof(cl_uint4));
    const clh::Buffer<cl_uint4> from(runtime, words);
    const clh::Buffer<cl_uint4> to(runtime, words);
    from.fill(runtime.queue, {{1, 2, 3, 4}});
    clh::Kernel kernel(program, "copy");
    kernel.set_args(static_cast<int>(words), from, to);
    const auto by_kernel = [&] {
        return clh::launch(runtime.queue, kernel, {words}, group_for(kernel));
    };
    const auto by_driver = [&] {
        clh::Event event;
        CL_CHECK(clEnqueueCopyBuffer(runtime.queue, from, to, 0, 0, from.bytes(), 0, nullptr,
                                     event.out()));
        return event;
    };
    return std::min(typical_ms(by_kernel), typical_ms(by_driver));
}

// Times about as many operations as the convolution has, up to a limit, and scales the result.
double arithmetic_ms(const clh::Runtime& runtime, const clh::Program& program, const Shape& shape,
                     size_t lanes) {
    clh::Kernel kernel(program, "arithmetic");
    const clh::Range group = runtime.device.is_gpu() ? group_for(kernel) : clh::Range{1};
    const int rounds = 1024;
    const double per_group = 2.0 * chains * rounds * static_cast<double>(lanes * group.items());
    // The same number of groups for each compute unit, so that none stands idle at the end.
    const size_t units = runtime.device.compute_units;
    const auto needed = static_cast<size_t>(operations(shape) / per_group) + 1;
    const size_t groups = std::min(clh::round_up(needed, units), 1024 * units);
    const size_t items = groups * group.items();
    kernel.set_args(rounds, 0.5F, clh::Buffer<float>(runtime, items * lanes).memory());
    const double ms =
        typical_ms([&] { return clh::launch(runtime.queue, kernel, {items}, group); });
    return ms * operations(shape) / (per_group * static_cast<double>(groups));
}

harness::Details measure_roofs(const clh::Runtime& runtime, const Shape& shape) {
    convolution::require_room(runtime.device, shape);
    const size_t lanes = runtime.device.is_gpu() ? 1 : float_lanes(runtime.device);
    const clh::Program program = clh::build_program(
        runtime, harness::resource("kernels/convolution/roofs.cl"), {{"CHAINS", chains}},
        "-DFloats=float" + (lanes == 1 ? "" : std::to_string(lanes)));
    return {{"copy_ms", copy_ms(runtime, program, shape)},
            {"arithmetic_ms", arithmetic_ms(runtime, program, shape, lanes)},
            {"operations_per_byte",
             operations(shape) / static_cast<double>(shape.pixels() + shape.out_pixels())}};
}

std::string place_steps(const std::vector<harness::Record>& records,
                        const harness::Details& roofs) {
    if (roofs.empty()) return "";
    const double copy = std::get<double>(roofs.at("copy_ms"));
    const double arithmetic = std::get<double>(roofs.at("arithmetic_ms"));
    std::ostringstream text;
    text << "Copying the picture takes " << host::number_text(copy)
         << " ms, and lesson 03's arithmetic alone " << host::number_text(arithmetic)
         << " ms.\nSo the roof is " << (copy > arithmetic ? "memory" : "arithmetic")
         << ". A step that skips some of the arithmetic can pass that roof.\n";
    for (const harness::Record& record : records) {
        if (!record.has_rate()) continue;
        text << "\n"
             << std::left << std::setw(15) << record.step << std::right << std::setw(5)
             << host::number_text(100 * std::max(copy, arithmetic) / record.ms, 2)
             << "% of the roof";
    }
    return text.str();
}

}  // namespace

void add_roofs(harness::Lesson& lesson) {
    const auto roofs = std::make_shared<harness::Details>();
    for (harness::Step& step : lesson.steps) {
        step.prepare = [roofs, prepare = step.prepare](const harness::Setup& setup) {
            if (roofs->empty()) {
                *roofs = measure_roofs(setup.runtime(), convolution::problem_of(setup).shape());
            }
            harness::Trial trial = prepare(setup);
            trial.details.insert(roofs->begin(), roofs->end());
            return trial;
        };
    }
    lesson.closing_words = [roofs](const auto& records) { return place_steps(records, *roofs); };
}
