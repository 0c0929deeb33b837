// Gets past the OpenCL compiler, which does not know Hopper's own instructions.
#pragma once

#include "cl_helper/cl_helper.hpp"

// Turns the program's "//HOPPER " comments into code, and assembles it for the target sm_90a.
// Throws clh::Unsupported if the driver's binary is not the PTX text that this relies on.
clh::Program rebuilt_for_hopper(const clh::Runtime& runtime, const clh::Program& program);

// clh::Launch would refuse such a kernel, which takes more local memory, and may take more items in
// a group, than OpenCL reports for the device.
clh::Event enqueue_on_hopper(cl_command_queue queue, const clh::Kernel& kernel,
                             const clh::Range& items, const clh::Range& group);

// The same for a pass that is neither the first nor the last, and so needs no event to be timed.
// An event makes an enqueue slower on the host, and a small product waits for the host.
void enqueue_in_between(cl_command_queue queue, const clh::Kernel& kernel, const clh::Range& items,
                        const clh::Range& group);
