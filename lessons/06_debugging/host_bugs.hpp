// The bugs that lie in host code. All of them run the same correct kernel.
#pragma once

#include "bug.hpp"

namespace debugging {

Result run_argument_size(const Bench& bench);
Result run_argument_type(const Bench& bench);
Result run_early_read(const Bench& bench);
Result run_timing_no_wait(const Bench& bench);

}  // namespace debugging
