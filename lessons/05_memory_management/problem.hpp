// The inputs that all steps share, and the few things that several steps do with them.
#pragma once

#include "harness/harness.hpp"

using harness::Setup;
using harness::Trial;

struct Problem {
    std::vector<float> input;
    std::vector<float> transformed;  // 2 * input + 1, computed on the host
    std::vector<cl_uchar> values;    // what the histograms count

    size_t size() const { return input.size(); }
    size_t bytes() const { return input.size() * sizeof(float); }
    cl_int n() const { return static_cast<cl_int>(input.size()); }
};

harness::Loaded load_problem(const harness::Request& request);

inline const Problem& problem_of(const Setup& setup) {
    return setup.problem<Problem>();
}

// The step's `transform` kernel on all of `in`, ready to be enqueued.
clh::Launch transform(const Setup& setup, const clh::Buffer<float>& in,
                      const clh::Buffer<float>& out, size_t elements_per_item = 1);

// `run` must leave `expected` in `output`. The rate is `bytes_moved` over the device's time.
Trial expect_floats(const Setup& setup, const harness::Passes& run,
                    const harness::Output<float>& output, const std::vector<float>& expected,
                    size_t bytes_moved);
