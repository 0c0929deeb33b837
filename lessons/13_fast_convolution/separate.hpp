// Splits a filter into a column times a row, if it is one.
#pragma once

#include "host/filter.hpp"

// The weight at (kx, ky) is about across[kx] * down[ky].
struct Factors {
    std::vector<float> across;
    std::vector<float> down;
};

// Throws clh::Unsupported unless using the factors changes no pixel by more than one grey level.
Factors separate(const host::Filter& filter);
