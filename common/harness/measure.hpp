// Check first, then time.
#pragma once

#include "harness/options.hpp"

namespace harness {

// "" unless the events' times and the wall clock's disagree badly, and in every run.
std::string clock_warning(const std::vector<double>& event_ms, const std::vector<double>& wall_ms);

// Runs one step. A wrong result, a limit of the device or an OpenCL error ends up in the record.
Record measure(const Lesson& lesson, const Loaded& loaded, const clh::Runtime* runtime,
               const Choice& choice, const Options& options);

}  // namespace harness
