// Lesson 03: convolution in plain C++. The loops are in common/convolution/loops.cpp, because
// lessons 04 and 13 use them too.
#include "convolution/convolution.hpp"

namespace {

harness::Trial on_the_host(const harness::Setup& setup) {
    const convolution::Problem& problem = convolution::problem_of(setup);
    const auto result = std::make_shared<host::Image>();
    harness::Trial trial;
    trial.run = [result, &problem] {
        *result = convolution::convolve(problem.picture(), problem.filter(), problem.rules());
        return clh::Events{};
    };
    return convolution::judged(trial, problem, [result] { return *result; });
}

}  // namespace

int main(int argc, char** argv) {
    harness::Lesson lesson =
        convolution::lesson("03_cpu_convolution", "Convolution on the CPU",
                            {{"loops", "", "four nested loops on one core", "", on_the_host}},
                            {"1024x1024", "gaussian"});
    lesson.devices = harness::Devices::none;
    return harness::run(lesson, argc, argv);
}
