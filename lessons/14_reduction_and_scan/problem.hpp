// The numbers that every step works on.
#pragma once

#include <memory>

#include "harness/harness.hpp"

namespace reduction {

// Random signs, and sizes from 1/2 to 1: no element is small enough to go missing unnoticed.
class Problem {
public:
    Problem(size_t count, std::uint64_t seed) : count_(count), seed_(seed) {}

    size_t count() const { return count_; }
    cl_uint n() const { return static_cast<cl_uint>(count_); }  // as the kernels take it
    // Made on first use, so that a size beyond the device is refused before it fills the host.
    const std::vector<float>& values() const;

private:
    size_t count_;
    std::uint64_t seed_;
    mutable std::vector<float> values_;
};

harness::Loaded load_problem(const harness::Request& request, const std::string& default_size);

inline const Problem& problem_of(const harness::Setup& setup) {
    return *setup.problem<std::shared_ptr<Problem>>();
}

// A device buffer that holds the problem's values.
clh::Buffer<float> upload_values(const harness::Setup& setup);

// How many elements, or vectors of them, each item takes.
inline size_t per_item(const harness::Setup& setup) {
    return static_cast<size_t>(setup.parameter("PER_ITEM"));
}

}  // namespace reduction
