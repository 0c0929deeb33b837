// The product C = A B that the matmul lessons compute. All three are row-major.
#pragma once

#include <memory>

#include "harness/lesson.hpp"

namespace matmul {

// C is m x n, A is m x k and B is k x n. They are int because the kernels' arguments are.
struct Shape {
    int m = 0;
    int n = 0;
    int k = 0;

    size_t rows() const { return static_cast<size_t>(m); }
    size_t columns() const { return static_cast<size_t>(n); }
    size_t depth() const { return static_cast<size_t>(k); }
    double flop() const { return 2.0 * m * n * k; }
    std::string text() const;
};

// Kernels index with int. This keeps every matrix, padded to whole tiles, within that range.
constexpr size_t most_elements = 2'000'000'000;
constexpr size_t largest_padding = 256;

class Problem {
public:
    // Random operands. They are made on first use, so a device can refuse the size before that.
    Problem(Shape shape, std::uint64_t seed);
    Problem(Shape shape, std::vector<float> a, std::vector<float> b);

    const Shape& shape() const { return shape_; }
    const std::vector<float>& a() const;
    const std::vector<float>& b() const;
    // Random signs let rounding errors cancel, which allows a tighter tolerance.
    bool is_random() const { return seed_.has_value(); }

private:
    Shape shape_;
    std::optional<std::uint64_t> seed_;
    mutable std::vector<float> a_;
    mutable std::vector<float> b_;
};

// From --size, or --a and --b.
Problem load_problem(const harness::Request& request, const std::string& default_size);

}  // namespace matmul
