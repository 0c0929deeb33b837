// The host side of the lesson's steps.
#pragma once

#include "matmul/matmul.hpp"

using Operands = matmul::Operands<float>;

// For GPUs. A group of --local items computes a tile of C, and each item ITEM_M x ITEM_N of it.
harness::Passes with_scalar_loads(const harness::Setup& setup, const Operands& p);
harness::Passes with_vector_loads(const harness::Setup& setup, const Operands& p);
harness::Choice gpu_choice(const clh::Device& device, const matmul::Shape& shape);

// For CPUs.
harness::Passes with_packed_panels(const harness::Setup& setup, const Operands& p);
