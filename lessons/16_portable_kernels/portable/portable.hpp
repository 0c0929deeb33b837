// All of the framework, for a program that writes and runs its own kernels.
#pragma once

#include "portable/iterate.hpp"
#include "portable/simd.hpp"
