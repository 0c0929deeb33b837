// A rectangle of pixels, anywhere in the plane. `right` and `bottom` lie just outside it.
#pragma once

#include <algorithm>
#include <string>

namespace portable {

struct Bounds {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    int width() const { return right - left; }
    int height() const { return bottom - top; }
    bool empty() const { return right <= left || bottom <= top; }

    bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    bool contains(const Bounds& other) const {
        return other.left >= left && other.right <= right && other.top >= top &&
               other.bottom <= bottom;
    }
    bool operator==(const Bounds& other) const { return contains(other) && other.contains(*this); }

    int clamp_x(int x) const { return std::clamp(x, left, right - 1); }
    int clamp_y(int y) const { return std::clamp(y, top, bottom - 1); }

    // "640x480 at (-10, 20)"
    std::string text() const;
};

inline Bounds overlap(const Bounds& a, const Bounds& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
}

// All that the pixels of `region` read, if each reads at the offsets in `reach`.
inline Bounds with_halo(const Bounds& region, const Bounds& reach) {
    return {region.left + reach.left, region.top + reach.top, region.right + reach.right - 1,
            region.bottom + reach.bottom - 1};
}

// The pixels whose reads all stay within `image`. May be empty.
inline Bounds interior(const Bounds& image, const Bounds& reach) {
    return {image.left - reach.left, image.top - reach.top, image.right - reach.right + 1,
            image.bottom - reach.bottom + 1};
}

// A float holds every whole number up to twice this, so positions can be floats.
constexpr int farthest_coordinate = 1 << 23;
constexpr Bounds whole_plane{-farthest_coordinate, -farthest_coordinate, farthest_coordinate,
                             farthest_coordinate};

}  // namespace portable
