#pragma once

#include <stddef.h>

#include <vector>

// A worker with n blocks is done after start_up_ms + n * block_ms. One with none is done at once.
struct Pace {
    int start_up_ms;  // to send it the data that it needs first; may be 0
    int block_ms;     // at least 1
};

// How many blocks each worker should take, so that the last of them is done as early as can be.
std::vector<int> shares(int blocks, const std::vector<Pace>& workers);
