// How each step uses the framework. None of them asks which back end it has been given.
#pragma once

#include <functional>

#include "portable/backend.hpp"
#include "problem.hpp"

// A step whose images are in place, so that only `run` is timed.
struct Prepared {
    portable::Image result;
    std::function<portable::Report()> run;
    std::vector<std::string> labels{};  // of its pixels, if the result is a few numbers
};

using Recipe = Prepared (*)(const Problem&, portable::Backend&);

namespace steps {

Prepared gradient(const Problem& problem, portable::Backend& backend);
Prepared invert(const Problem& problem, portable::Backend& backend);
Prepared saturation(const Problem& problem, portable::Backend& backend);
Prepared gamma(const Problem& problem, portable::Backend& backend);
Prepared blur(const Problem& problem, portable::Backend& backend);
Prepared warp(const Problem& problem, portable::Backend& backend);
Prepared rolling_blur(const Problem& problem, portable::Backend& backend);
Prepared statistics(const Problem& problem, portable::Backend& backend);

}  // namespace steps

std::vector<std::string> parameter_names();
int blur_radius(const Problem& problem);
std::string simd_instruction_set();
