// A prefix sum of any length, and stream compaction on top of it.
#pragma once

#include "problem.hpp"

namespace reduction {

harness::Trial prepare_scan(const harness::Setup& setup);
harness::Trial prepare_compact(const harness::Setup& setup);

}  // namespace reduction
