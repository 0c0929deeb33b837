// A filter in whole numbers, how far its sums can be from lesson 03's, and whether that is near
// enough to be of use.
#pragma once

#include <cstdint>

#include "convolve/job.hpp"

namespace convolution {

// All in units of 2^-shift grey levels. For any picture, the number that lesson 03 truncates to a
// byte lies between the sum with these weights plus `low`, and that sum plus `high`.
struct FixedPoint {
    int shift = 0;
    std::vector<std::int16_t> weights;
    int low = 0;
    int high = 0;
};

// Only for a job that can_estimate.
FixedPoint fixed_point(const Job& job);

// Half the width of that range, in grey levels. Infinite if the weights are so large that it would
// pass 1/4.
float margin_of(const std::vector<float>& weights);

// Whether kernels/convolution/estimate.cl can run this job at all.
bool can_estimate(const Job& job);

// The shares of all sums whose range holds a boundary between two bytes.
struct UncertainShares {
    double in_noise;
    double in_greys;  // of the 256 pictures that have one grey level each
};

UncertainShares uncertain_shares(const Job& job);

// Whether estimating beats the exact sums. This looks at the filter and the rounding, and not at
// the picture.
bool estimate_pays(const Job& job);

}  // namespace convolution
