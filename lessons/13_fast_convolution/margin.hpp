// How far a fused sum can be from lesson 03's, and whether that is near enough to be of use.
#pragma once

#include "convolution/problem.hpp"

// In grey levels, for any picture. Infinite if the weights are so large that it would pass 1/4.
float margin_of(const host::Filter& filter);

// The shares of all sums that come within the margin of a boundary between two bytes.
struct Doubts {
    double in_noise;
    double in_greys;  // of the 256 pictures that have one grey level each
};

Doubts doubts_of(const convolution::Problem& problem);

// Whether estimating beats the exact sums. This looks at the filter and the rounding, and not at
// the picture.
bool estimate_pays(const convolution::Problem& problem);
