// The flags that this lesson adds to those of the matmul lessons.
#pragma once

#include "harness/harness.hpp"

struct Settings {
    std::vector<int> devices;  // indices; empty: every step makes its own choice
    int timeout_seconds = 120;
    // To rehearse accidents: the number of a worker, or -1 for none.
    int fail = -1;
    int stall = -1;
};

// `settings` is filled in when the lesson loads.
void add_flags(harness::Lesson& lesson, Settings& settings);
