// --trace FILE: the timelines of all steps, in Chrome's trace format, which Perfetto opens.
#pragma once

#include "cl_helper/timeline.hpp"

namespace harness {

constexpr int trace_version = 1;

// One step is one "process" of the trace, and each host thread and each queue a "thread" of it.
struct TracedStep {
    std::string step;
    std::string device;
    std::vector<clh::Interval> intervals;
};

std::string trace_json(const std::string& lesson, const std::vector<TracedStep>& steps);

}  // namespace harness
