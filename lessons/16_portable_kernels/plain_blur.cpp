// The yardstick for SIMD. The scalar back end would flatter it, since that checks every access.
#include "plain_blur.hpp"

#include <algorithm>

void plain_blur(const float* source, float* target, int width, int height, int radius) {
    const auto area = static_cast<float>((2 * radius + 1) * (2 * radius + 1));
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool inside = x >= radius && x < width - radius;
            float sum = 0;
            for (int dy = -radius; dy <= radius; ++dy) {
                const float* row = &source[std::clamp(y + dy, 0, height - 1) * width];
                if (inside) {
                    for (int i = x - radius; i <= x + radius; ++i) sum += row[i];
                } else {
                    for (int i = x - radius; i <= x + radius; ++i)
                        sum += row[std::clamp(i, 0, width - 1)];
                }
            }
            target[y * width + x] = sum / area;
        }
    }
}
