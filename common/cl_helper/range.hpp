// The size of an NDRange or of a work-group, in up to three dimensions.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>

namespace clh {

template <class T>
constexpr T divide_up(T value, T divisor) {
    return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple) {
    return divide_up(value, multiple) * multiple;
}

class Range {
public:
    // No dimensions. As a work-group shape: the driver chooses.
    Range() = default;
    Range(std::initializer_list<size_t> sides) {
        for (const size_t side : sides) append(side);
    }

    void append(size_t side) {
        if (dimensions_ == sides_.size())
            throw std::invalid_argument("A range has at most 3 sides.");
        sides_[dimensions_++] = side;
    }

    unsigned dimensions() const { return dimensions_; }
    bool empty() const { return dimensions_ == 0; }
    // Sides beyond the last dimension are 1.
    size_t operator[](size_t dimension) const { return sides_.at(dimension); }
    // Stops at the largest size_t, so that an absurd shape never wraps round to a small one.
    size_t items() const {
        size_t product = 1;
        for (const size_t side : sides_) {
            product = side != 0 && product > SIZE_MAX / side ? SIZE_MAX : product * side;
        }
        return product;
    }
    const size_t* data() const { return empty() ? nullptr : sides_.data(); }
    bool operator==(const Range& other) const { return sides_ == other.sides_; }
    bool operator!=(const Range& other) const { return !(*this == other); }

    std::string text(const std::string& separator = "x") const {
        std::string result;
        for (unsigned d = 0; d < dimensions_; ++d) {
            result += (d > 0 ? separator : "") + std::to_string(sides_[d]);
        }
        return result;
    }

private:
    std::array<size_t, 3> sides_{1, 1, 1};
    unsigned dimensions_ = 0;
};

}  // namespace clh
