// Exercise 03: the lesson's four loops, with a step of two and another border.
#include "task.hpp"

#include <algorithm>

namespace {

// The first and the last pixel are the mirrors. One reflection is enough, because the filter is no
// larger than the picture.
int mirrored(int index, int size) {
    if (index < 0) return -index;
    return index < size ? index : 2 * (size - 1) - index;
}

// Clamped as a float: converting one that a byte cannot hold is undefined.
std::uint8_t nearest_byte(float sum) {
    return static_cast<std::uint8_t>(std::clamp(sum + 0.5F, 0.0F, 255.0F));
}

}  // namespace

Picture halved(const Picture& picture, const Filter& filter) {
    Picture out{(picture.width + 1) / 2, (picture.height + 1) / 2, {}};
    // Looping over the output, not the input, computes only the sums that are kept.
    for (int y = 0; y < out.height; ++y) {
        for (int x = 0; x < out.width; ++x) {
            float sum = 0.0F;
            for (int ky = 0; ky < filter.height; ++ky) {
                const int row = mirrored(2 * y - filter.height / 2 + ky, picture.height);
                for (int kx = 0; kx < filter.width; ++kx) {
                    const int column = mirrored(2 * x - filter.width / 2 + kx, picture.width);
                    sum += static_cast<float>(picture.pixels[row * picture.width + column]) *
                           filter.weights[ky * filter.width + kx];
                }
            }
            out.pixels.push_back(nearest_byte(sum));
        }
    }
    return out;
}
