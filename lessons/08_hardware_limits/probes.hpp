// The lesson's probes, by the file that defines them.
#pragma once

#include "probe.hpp"

namespace limits {

// global_memory.cpp
Probe latency(const harness::Setup& setup);
Probe bandwidth(const harness::Setup& setup);
Probe stride(const harness::Setup& setup);

// tables.cpp
Probe banks(const harness::Setup& setup);
Probe constant(const harness::Setup& setup);
Probe occupancy_local(const harness::Setup& setup);
Probe occupancy_private(const harness::Setup& setup);

// arithmetic.cpp
Probe peak_float(const harness::Setup& setup);
Probe peak_double(const harness::Setup& setup);
Probe operations(const harness::Setup& setup);

// scheduling.cpp
Probe divergence(const harness::Setup& setup);
Probe multiple(const harness::Setup& setup);
Probe groups(const harness::Setup& setup);
Probe launch(const harness::Setup& setup);

}  // namespace limits
