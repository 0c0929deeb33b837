// Calls the student's function for one case of spec.py.
#include "exercise/case.hpp"
#include "task.hpp"

void exercise::run_case(Case& test) {
    const auto side = [&](const std::string& name, size_t axis) {
        return static_cast<int>(test.shape(name).at(axis));
    };
    const Picture out =
        halved({side("picture", 1), side("picture", 0), test.array<std::uint8_t>("picture")},
               {side("filter", 1), side("filter", 0), test.array<float>("filter")});
    if (out.width != side("out", 1) || out.height != side("out", 0)) {
        throw Failure("The result's size is " + std::to_string(out.width) + "x" +
                      std::to_string(out.height) + ", but half of the picture, rounded up, is " +
                      std::to_string(side("out", 1)) + "x" + std::to_string(side("out", 0)) + ".");
    }
    test.output("out", out.pixels);
}
