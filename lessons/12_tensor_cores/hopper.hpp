// Gets past the OpenCL compiler, which does not know Hopper's own instructions.
#pragma once

#include "cl_helper/program.hpp"

// Turns the program's "//HOPPER " comments into code, and assembles it for the target sm_90a.
// Throws clh::Unsupported if the driver's binary is not the PTX text that this relies on.
clh::Program rebuilt_for_hopper(const clh::Runtime& runtime, const clh::Program& program);
