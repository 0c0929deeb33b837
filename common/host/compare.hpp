// Decides whether a result is right, and says where it is not.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "host/npy.hpp"

namespace host {

// What an output holds before a run. For floats it is a NaN that no arithmetic produces. Every
// integer could be a right answer, so integers get a different poison in later rounds.
template <class T>
T poison(bool first_round = true) {
    T value{};
    if constexpr (std::is_same_v<T, float>) {
        const std::uint32_t bits = 0x7FC0DEAD;
        std::memcpy(&value, &bits, sizeof(value));
    } else if constexpr (std::is_same_v<T, double>) {
        const std::uint64_t bits = 0x7FF8DEADDEADDEAD;
        std::memcpy(&value, &bits, sizeof(value));
    } else {
        std::memset(&value, first_round ? 0xA5 : 0x5A, sizeof(value));
    }
    return value;
}

template <class T>
bool same_bits(const T& a, const T& b) {
    return std::string_view(reinterpret_cast<const char*>(&a), sizeof(T)) ==
           std::string_view(reinterpret_cast<const char*>(&b), sizeof(T));
}

// Takes elements one by one, counts the wrong ones and remembers the first.
class Comparison {
public:
    explicit Comparison(Shape shape) : shape_(std::move(shape)) {}

    // A NaN or an infinity is right only where the reference has the same, and poison never is.
    template <class T>
    void add(size_t index, T actual, double expected, double tolerance) {
        ++compared_;
        const auto value = static_cast<double>(actual);
        if (value == expected) return;
        if (std::isfinite(value - expected) && std::abs(value - expected) <= tolerance) return;
        const bool unwritten = std::is_floating_point_v<T> && same_bits(actual, poison<T>());
        if (std::isnan(value) && std::isnan(expected) && !unwritten) return;
        if (wrong_++ == 0) describe_first(index, value, expected, tolerance, unwritten);
    }

    // "" if every element was right.
    std::string failure() const;

private:
    void describe_first(size_t index, double actual, double expected, double tolerance,
                        bool unwritten);

    Shape shape_;
    size_t compared_ = 0;
    size_t wrong_ = 0;
    std::string first_;
};

// "" if all of `actual` is within `tolerance` of `expected`, else a description of what is not.
template <class T, class Reference>
std::string compare(const std::vector<T>& actual, const std::vector<Reference>& expected,
                    double tolerance = 0, const Shape& shape = {}) {
    if (actual.size() != expected.size()) {
        return "the result has " + std::to_string(actual.size()) + " elements instead of " +
               std::to_string(expected.size());
    }
    Comparison comparison(shape.empty() ? Shape{actual.size()} : shape);
    for (size_t i = 0; i < actual.size(); ++i) {
        comparison.add(i, actual[i], static_cast<double>(expected[i]), tolerance);
    }
    return comparison.failure();
}

}  // namespace host
