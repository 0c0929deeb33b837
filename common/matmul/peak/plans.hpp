// Lesson 11's kernels as plans and rows for a table of steps. Link the `peak` library to use them.
// The launches themselves are in common/sgemm.
#pragma once

#include "matmul/matmul.hpp"
#include "sgemm/cpu_packed.hpp"
#include "sgemm/sgemm.hpp"

namespace matmul::peak {

using Operands = matmul::Operands<float>;

// What --set may change, and the same as the launches take it.
std::vector<harness::Parameter> tile_parameters();
std::vector<harness::Parameter> split_parameters();
std::vector<harness::Parameter> cpu_parameters();
Tiling tiling_of(const harness::Setup& setup);
Packing packing_of(const harness::Setup& setup);
int terms_per_part(const harness::Setup& setup, const Shape& shape);

// A step with its work-group and parameters, for `best` to delegate to. Unlike matmul::choose,
// these pick only among register_tile and the three rows below, so that your table needs no others.
harness::Choice best_choice(const clh::Device& device, const Shape& shape);
harness::Choice gpu_choice(const clh::Device& device, const Shape& shape);

// Two buffers of the default tile take 33,280 bytes, and many GPUs have 32,768. There this step
// takes half as many terms an iteration, and its record says so. A chosen work-group is left alone.
harness::Step fitted_to_local_memory(harness::Step step);

// For a lesson of your own. These run the step's own kernel file, with its parameters as macros.
harness::Passes with_scalar_loads(const harness::Setup& setup, const Operands& p);
harness::Passes with_vector_loads(const harness::Setup& setup, const Operands& p);
harness::Passes with_split_sum(const harness::Setup& setup, const Operands& p);
harness::Passes with_packed_panels(const harness::Setup& setup, const Operands& p);
harness::Passes with_best(const clh::Runtime& runtime, const Operands& p);  // matmul::sgemm

// Rows for its table. A GPU step's kernel is kernels/matmul/NAME.cl.
harness::Step gpu_step(const std::string& name, const std::string& parent,
                       const std::string& summary, const Plan<float>& plan);
harness::Step double_buffer_step();
harness::Step split_step();
harness::Step cpu_step();

}  // namespace matmul::peak
