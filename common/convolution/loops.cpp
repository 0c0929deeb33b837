#include "convolution/loops.hpp"

#include <algorithm>

namespace convolution {

float pixel_at(const Image& picture, int x, int y, Border border) {
    const int width = static_cast<int>(picture.width);
    const int height = static_cast<int>(picture.height);
    if (x < 0 || x >= width || y < 0 || y >= height) {
        if (border == Border::zero) return 0.0F;
        x = std::clamp(x, 0, width - 1);
        y = std::clamp(y, 0, height - 1);
    }
    return picture.pixels[y * width + x];
}

std::uint8_t to_byte(float sum, Rounding rounding) {
    if (rounding == Rounding::nearest) sum += 0.5F;
    if (sum >= 255.0F) return 255;
    if (sum > 0.0F) return static_cast<std::uint8_t>(sum);  // drops the fraction
    return 0;
}

Image blank_output(const Image& picture, const Filter& filter, Border border) {
    const size_t width = output_side(picture.width, filter.width, border);
    const size_t height = output_side(picture.height, filter.height, border);
    return {width, height, 1, std::vector<std::uint8_t>(width * height)};
}

Image convolve(const Image& picture, const Filter& filter, Rules rules) {
    Image out = blank_output(picture, filter, rules.border);
    const int out_width = static_cast<int>(out.width);
    const int out_height = static_cast<int>(out.height);
    const int filter_width = static_cast<int>(filter.width);
    const int filter_height = static_cast<int>(filter.height);

    for (int y = 0; y < out_height; ++y) {
        for (int x = 0; x < out_width; ++x) {
            const int left = x - anchor(filter.width, rules.border);
            const int top = y - anchor(filter.height, rules.border);
            float sum = 0.0F;
            for (int ky = 0; ky < filter_height; ++ky) {
                for (int kx = 0; kx < filter_width; ++kx) {
                    sum += pixel_at(picture, left + kx, top + ky, rules.border) *
                           filter.weights[ky * filter_width + kx];
                }
            }
            out.pixels[y * out_width + x] = to_byte(sum, rules.rounding);
        }
    }
    return out;
}

}  // namespace convolution
