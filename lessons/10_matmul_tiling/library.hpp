// The same product by CLBlast, a tuned BLAS written in OpenCL.
#pragma once

#include "matmul/matmul.hpp"

// Throws clh::Unsupported if the lesson was built without CLBlast.
harness::Trial prepare_clblast(const harness::Setup& setup);
