// The second half of a reduction. It runs on the host, whichever back end did the first.
#pragma once

#include "portable/image.hpp"
#include "portable/kernel.hpp"

namespace portable {

// One value for each component of `pieces`.
std::vector<float> merge_pieces(Merge merge, const Image& pieces);

}  // namespace portable
