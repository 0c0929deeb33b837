// Reads the device's own clock from the events of finished commands.
#pragma once

#include <vector>

#include "cl_helper/error.hpp"
#include "cl_helper/handle.hpp"

namespace clh {

using Events = std::vector<Event>;

void wait(const Event& event, Where where = Where());

// Waits for the command, then returns one of its CL_PROFILING_COMMAND_... times, in nanoseconds.
cl_ulong timestamp(const Event& event, cl_profiling_info which, Where where = Where());

// How long the command ran.
double elapsed_ms(const Event& event, Where where = Where());

// From the first start to the last end, so the gaps between passes count too.
double elapsed_ms(const Events& events, Where where = Where());

}  // namespace clh
