#pragma once

#include <vector>

#include "cl_helper/cl_helper.hpp"

// Returns -x, computed by the kernel `negate` of `program`.
std::vector<float> negated(const clh::Runtime& runtime, const clh::Program& program,
                           const std::vector<float>& x);
