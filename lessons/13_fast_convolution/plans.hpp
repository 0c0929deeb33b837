// The host's side of each step: what to compile, and which launches cover the picture.
#pragma once

#include "convolution/convolution.hpp"

// Whether the kernels write out their loops in full for this filter.
bool is_small_filter(const convolution::Shape& shape);

bool has_ptx_bytes(const clh::Device& device);

// How many floats one of a CPU's vector instructions takes: 4, 8 or 16.
int float_lanes(const clh::Device& device);

harness::Trial with_any_size(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial with_fixed_size(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial in_blocks(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial in_words(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial with_known_weights(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial with_ptx_bytes(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial estimated(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial in_bands(const harness::Setup& setup, const convolution::Operands& p);
harness::Trial separated(const harness::Setup& setup, const convolution::Operands& p);
