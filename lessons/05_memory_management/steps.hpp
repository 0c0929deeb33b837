// One function for each step. main.cpp has the table.
#pragma once

#include "problem.hpp"

// in_kernels.cpp: memory as a kernel sees it.
Trial address_spaces(const Setup& setup);
Trial scalar_loads(const Setup& setup);
Trial vector_loads(const Setup& setup);
Trial reverse_blocks(const Setup& setup);
Trial histogram(const Setup& setup);

// buffers.cpp: making buffers, and commands that need no kernel.
Trial buffer_flags(const Setup& setup);
Trial fill_buffer(const Setup& setup);
Trial copy_buffer(const Setup& setup);
Trial copy_rectangle(const Setup& setup);
Trial sub_buffer(const Setup& setup);

// transfers.cpp and svm.cpp: from the host to the device and back.
Trial write_read(const Setup& setup);
Trial map_buffer(const Setup& setup);
Trial pinned(const Setup& setup);
Trial host_pointer(const Setup& setup);
Trial svm(const Setup& setup);

// Times `run` by the wall clock. It must carry the floats at `data()` to the device, transform
// them there, and return only when the host can read the result at `data()`.
Trial round_trip(const Setup& setup, const std::function<float*()>& data,
                 const std::function<void()>& run);
