// Turns --step, --local and --set into the list of runs.
#pragma once

#include "harness/options.hpp"

namespace harness {

// Every chosen step with every chosen shape and combination of values that applies to it.
// Throws host::InputError if a flag applies to none, or --output to more than one.
std::vector<Choice> choices_of(const Lesson& lesson, const Options& options);

}  // namespace harness
