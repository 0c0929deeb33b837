// The steps whose idea is in the kernel: address spaces, vector types, barriers and atomics.
#include <algorithm>

#include "steps.hpp"

namespace {

// One kernel that reads every element once and writes every element once.
Trial one_pass(const Setup& setup, const clh::Launch& launch, const harness::Output<float>& out,
               const std::vector<float>& expected) {
    return expect_floats(setup, harness::in_order(setup.queue(), {launch}), out, expected,
                         2 * out.bytes());
}

Trial transform_by(const Setup& setup, size_t elements_per_item) {
    const Problem& problem = problem_of(setup);
    const clh::Buffer<float> in(setup.runtime(), problem.input);
    const harness::Output<float> out(setup.runtime(), problem.size());
    return one_pass(setup, transform(setup, in, out.buffer(), elements_per_item), out,
                    problem.transformed);
}

}  // namespace

Trial address_spaces(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const std::vector<float> gains = {0.5F, -1.0F, 3.0F, 10.0F};
    const harness::Output<float> out(setup.runtime(), problem.size());
    clh::Kernel kernel(setup.build(), "relative_to_first");
    kernel.set_args(problem.n(), clh::Buffer<float>(setup.runtime(), problem.input),
                    clh::Buffer<float>(setup.runtime(), gains), out.buffer());

    const size_t group_size = setup.local()[0];
    std::vector<float> expected(problem.size());
    for (size_t i = 0; i < expected.size(); ++i) {
        const size_t group = i / group_size;
        expected[i] = (problem.input[i] - problem.input[group * group_size]) * gains[group % 4];
    }
    Trial trial = one_pass(setup, {kernel, {problem.size()}, setup.local()}, out, expected);
    trial.details["gains"] = std::vector<double>(gains.begin(), gains.end());
    return trial;
}

Trial scalar_loads(const Setup& setup) {
    return transform_by(setup, 1);
}

Trial vector_loads(const Setup& setup) {
    return transform_by(setup, 4);
}

Trial reverse_blocks(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const size_t group_size = setup.local()[0];
    const harness::Output<float> out(setup.runtime(), problem.size());
    clh::Kernel kernel(setup.build(), "reverse_blocks");
    kernel.set_args(problem.n(), clh::Buffer<float>(setup.runtime(), problem.input), out.buffer(),
                    clh::Local<float>{group_size});

    std::vector<float> expected = problem.input;
    for (size_t start = 0; start < expected.size(); start += group_size) {
        const size_t end = std::min(start + group_size, expected.size());
        std::reverse(expected.data() + start, expected.data() + end);
    }
    return one_pass(setup, {kernel, {problem.size()}, setup.local()}, out, expected);
}

Trial histogram(const Setup& setup) {
    constexpr size_t bins = 256;
    constexpr size_t values_per_item = 32;  // so that a group counts far more values than bins
    const Problem& problem = problem_of(setup);
    const harness::Output<cl_uint> counts(setup.runtime(), bins);
    clh::Kernel kernel(setup.build(), "histogram");
    kernel.set_args(problem.n(), clh::Buffer<cl_uchar>(setup.runtime(), problem.values),
                    counts.buffer());
    const clh::Launch launch(kernel, {clh::divide_up(problem.size(), values_per_item)},
                             setup.local());

    // The kernel only adds, so every run must start from zero.
    const clh::Buffer<cl_uint> without_guard(counts.buffer().memory(), bins);
    const auto run = [=] {
        return clh::Events{without_guard.fill(setup.queue(), 0), launch.enqueue(setup.queue())};
    };

    std::vector<cl_uint> expected(bins);
    for (const cl_uchar value : problem.values) ++expected[value];
    Trial trial = harness::expect(run, counts, expected, 0, [&problem] {
        return harness::Arrays{{"input", host::encode_npy(problem.values)}};
    });
    trial.work = {static_cast<double>(problem.size()), "B"};
    return trial;
}
