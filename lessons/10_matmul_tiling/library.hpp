// The same product by CLBlast, a tuned BLAS written in OpenCL.
#pragma once

#include "matmul/matmul.hpp"

// Throws clh::Unsupported if the lesson was built without CLBlast.
harness::Passes with_clblast(const harness::Setup& setup, const matmul::Operands<float>& p);
