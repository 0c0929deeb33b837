#include "problem.hpp"

#include "host/count.hpp"

harness::Loaded load_problem(const harness::Request& request) {
    const size_t n = host::parse_count(request.get("--size", "8000003"), "--size", 1 << 28);
    const size_t distinct = host::parse_count(request.get("--distinct", "256"), "--distinct", 256);
    Problem problem{host::random_floats(n, request.seed, 0), std::vector<float>(n),
                    host::random_bytes(n, request.seed, 1)};
    for (size_t i = 0; i < n; ++i) {
        problem.transformed[i] = 2.0F * problem.input[i] + 1.0F;
        problem.values[i] = static_cast<cl_uchar>(problem.values[i] % distinct);
    }
    return {std::move(problem), std::to_string(n)};
}

clh::Launch transform(const Setup& setup, const clh::Buffer<float>& in,
                      const clh::Buffer<float>& out, size_t elements_per_item) {
    clh::Kernel kernel(setup.build(), "transform");
    kernel.set_args(static_cast<cl_int>(in.size()), in, out);
    return {kernel, {clh::divide_up(in.size(), elements_per_item)}, setup.local()};
}

Trial expect_floats(const Setup& setup, const harness::Passes& run,
                    const harness::Output<float>& output, const std::vector<float>& expected,
                    size_t bytes_moved) {
    const Problem& problem = problem_of(setup);
    Trial trial = harness::expect(run, output, expected, 0, [&problem] {
        return harness::Arrays{{"input", host::encode_npy(problem.input)}};
    });
    trial.work = {static_cast<double>(bytes_moved), "B"};
    return trial;
}
