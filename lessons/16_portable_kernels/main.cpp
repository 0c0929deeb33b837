// Lesson 16: image kernels that are written once, and give the same bits as C++, SIMD and OpenCL.
#include "sameness.hpp"
#include "trials.hpp"

namespace {

struct Filter {
    std::string name;
    std::string parent;
    std::string summary;
    Recipe recipe;
};

const std::vector<Filter>& all_filters() {
    static const std::vector<Filter> all = {
        {"gradient", "", "no input: colour from position", steps::gradient},
        {"invert", "gradient", "one input, component-wise", steps::invert},
        {"saturation", "invert", "pixel-wise: all components at once", steps::saturation},
        {"gamma", "invert", "pow, built from exact operations", steps::gamma},
        {"blur", "invert", "a 2-D range with a clamped edge", steps::blur},
        {"warp", "blur", "random access with a constant edge", steps::warp},
        {"rolling_blur", "blur", "state carried along rows, then down columns",
         steps::rolling_blur},
        {"statistics", "rolling_blur", "a reduction: mean, variance, minimum, maximum",
         steps::statistics},
    };
    return all;
}

std::vector<harness::Step> all_steps() {
    std::vector<harness::Step> all;
    for (const Filter& filter : all_filters()) {
        const auto prepare = [&filter](const harness::Setup& setup) {
            return on_backends(filter.recipe, setup);
        };
        all.push_back({filter.name, filter.parent, filter.summary, "", prepare, {128, 2}});
    }
    all.push_back(
        {"plain_blur", "", "a yardstick: blur as a plain C++ loop", "", plain_blur_trial});
    all.push_back({"copy", "", "a yardstick: the device's own buffer copy", "", copy_trial});
    all.push_back({"sameness", "", "the ways in which identical bits are lost",
                   "kernels/portable/sameness.cl", sameness_trial});
    return all;
}

// A machine that only has a CPU need not have an OpenCL driver either.
void do_without_device(harness::Lesson& lesson) {
    lesson.devices = harness::Devices::none;
    for (harness::Step& step : lesson.steps) {
        step.local = {};
        if (step.name != "copy" && step.name != "sameness") continue;
        step.prepare = [](const harness::Setup&) -> harness::Trial {
            throw clh::Unsupported("This step needs OpenCL, which --backend has left out.");
        };
    }
}

std::string emit(const harness::Setup& setup) {
    for (const Filter& filter : all_filters()) {
        if (filter.name == setup.step().name)
            return generated_code(filter.recipe, setup.problem<Problem>());
    }
    return "// The step " + setup.step().name + " generates no code.\n";
}

std::string closing_words(const std::vector<harness::Record>& records) {
    std::string words = "The SIMD code is compiled for " + simd_instruction_set() + ".";
    for (const harness::Record& record : records) {
        const auto doubts = record.details.find("doubts");
        if (doubts != record.details.end())
            return words + "\n" + std::get<std::string>(doubts->second);
    }
    return words;
}

}  // namespace

int main(int argc, char** argv) {
    harness::Lesson lesson{"16_portable_kernels", "Portable kernels", all_steps()};
    lesson.flags = {
        {"--backend", "NAME", "scalar, simd, opencl or mixed (default: all four)"},
        {"--input", "FILE", "A picture, grey or in colour (default: data/pictures/astronaut.png)"},
        {"--size", "WxH", "A picture of noise instead"},
        {"--pixels", "TYPE", "float or 8bit, for the input and the result (default: float)"},
        {"--scale", "X", "Multiply the input by X; 1e-38 makes it denormal"},
        {"--parameters", "NAME=VALUE,...", "Set the kernels' parameters, such as radius=15"},
        {"--emit", "", "Print the generated OpenCL C instead of running", emit},
    };
    lesson.load = [&lesson](const harness::Request& request) {
        const Problem problem = load_problem(request);
        if (!problem.needs_device()) do_without_device(lesson);
        const portable::Bounds& bounds = problem.source.bounds();
        return harness::Loaded{
            problem, std::to_string(bounds.width()) + "x" + std::to_string(bounds.height())};
    };
    lesson.output_types = {".png", ".npy"};
    lesson.columns = {"scalar_ms", "simd_ms", "mixed_ms"};
    lesson.compare_steps = false;
    lesson.closing_words = closing_words;
    return harness::run(lesson, argc, argv);
}
