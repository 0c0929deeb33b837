// The k-th smallest value, with no sorting. The values lie in the depth buffer, and each pass
// counts how many are below a guess (after Govindaraju and others, 2004).
#include <cstring>

#include "steps/steps.hpp"

namespace steps {
namespace {

using namespace gfx;

// Numbers the finite floats in their order, from -highest_rank to highest_rank.
constexpr std::int64_t highest_rank = 0x7F7FFFFF;

float float_of_rank(std::int64_t rank) {
    const auto bits = static_cast<std::uint32_t>(rank < 0 ? 0x80000000 - rank : rank);
    float value = 0;
    std::memcpy(&value, &bits, sizeof(value));
    return value;
}

// The answer is the largest float that has at most k values below it. There are fewer than 2^32
// floats, and each pass rules out half of those that are left.
float kth_smallest(Pipeline& pipeline, Pass pass, const Target& target, std::uint64_t k) {
    pass.state.write_colour = 0;
    pass.state.write_depth = 1;
    pass.state.uniforms.y = 1;
    pipeline.cover(pass, target);  // the values become depths

    pass.state.write_depth = 0;
    pass.state.depth_test = GREATER;
    std::int64_t low = -highest_rank;
    std::int64_t high = highest_rank;
    while (low < high) {
        const std::int64_t guess = high - (high - low) / 2;
        pass.state.uniforms = {float_of_rank(guess)};
        pipeline.start_counting(target);
        pipeline.cover(pass, target);
        if (pipeline.stop_counting() <= k) {
            low = guess;
        } else {
            high = guess - 1;
        }
    }
    return float_of_rank(low);
}

// The values as a square picture. What is left over holds infinity, which no guess exceeds.
Texture as_square(const clh::Runtime& runtime, std::vector<float> values) {
    const auto width =
        static_cast<size_t>(std::ceil(std::sqrt(static_cast<double>(values.size()))));
    const Size size = size_of(width, clh::divide_up(values.size(), width));
    values.resize(size.pixels(), std::numeric_limits<float>::infinity());
    return {{runtime, values}, size};
}

size_t chosen_k(const harness::Setup& setup, size_t count) {
    if (setup.parameters().count("k") == 0) return (count - 1) / 2;
    const auto k = static_cast<size_t>(setup.parameter("k"));
    if (k < count) return k;
    throw host::InputError("k is " + std::to_string(k) + ", but there are " +
                           std::to_string(count) + " values. Choose k from 0 to " +
                           std::to_string(count - 1) + ".");
}

}  // namespace

Computation median(const harness::Setup& setup, const Problem& problem, Pipeline& pipeline) {
    const size_t generated = problem.count.value_or(problem.size.pixels());
    const std::vector<float> values =
        problem.values.empty() ? host::random_floats(generated, problem.seed, 0) : problem.values;
    const size_t k = chosen_k(setup, values.size());
    std::vector<float> ordered = values;
    std::nth_element(ordered.begin(), ordered.begin() + static_cast<std::ptrdiff_t>(k),
                     ordered.end());

    Pass pass;
    pass.first = as_square(setup.runtime(), values);
    pass.fragment_program = setup.step().kernel_file;
    pipeline.compile(pass);
    const Target target(setup.runtime(), pass.first.size, Format::floats);
    pipeline.clear(target);
    const auto result = std::make_shared<std::vector<float>>(1);

    Computation computation;
    computation.results = {target.depth};
    computation.run = [=, &pipeline] { *result = {kth_smallest(pipeline, pass, target, k)}; };
    computation.check = [=, expected = std::vector{ordered[k]}] {
        return harness::Verdict{
            host::compare(*result, expected),
            {{"result", double{result->front()}}, {"k", static_cast<std::int64_t>(k)}},
            "k = " + std::to_string(k) + " of " + std::to_string(values.size()) +
                " values: " + host::number_text(result->front(), 9)};
    };
    computation.arrays = [=] {
        return harness::Arrays{{"values", host::encode_npy(values)},
                               {"output", host::encode_npy(*result)}};
    };
    return computation;
}

}  // namespace steps
