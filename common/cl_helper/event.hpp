// Reads the device's own clock from the events of finished commands.
#pragma once

#include <vector>

#include "cl_helper/handle.hpp"

namespace clh {

using Events = std::vector<Event>;

void wait(const Event& event);

// Waits for the command, then returns one of its CL_PROFILING_COMMAND_... times, in nanoseconds.
cl_ulong timestamp(const Event& event, cl_profiling_info which);

// How long the command ran.
double elapsed_ms(const Event& event);

// From the first start to the last end, so the gaps between passes count too.
double elapsed_ms(const Events& events);

}  // namespace clh
