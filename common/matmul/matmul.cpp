#include "matmul/matmul.hpp"

#include "host/files.hpp"

namespace matmul {
namespace {

using SharedJudge = std::shared_ptr<const Judge>;

template <class T>
clh::Buffer<T> upload(const clh::Runtime& runtime, const std::vector<float>& values) {
    if constexpr (std::is_same_v<T, float>) {
        return {runtime, values};
    } else {
        return {runtime, std::vector<T>(values.begin(), values.end())};
    }
}

void require_room(const clh::Device& device, const Shape& shape, size_t element_bytes) {
    const size_t a = shape.rows() * shape.depth() * element_bytes;
    const size_t b = shape.depth() * shape.columns() * element_bytes;
    const size_t c = shape.rows() * shape.columns() * element_bytes;
    const std::string who = "The product " + shape.text();
    clh::require_buffer(device, std::max({a, b, c}), who);
    clh::require_global_memory(device, a + b + c, who);
}

template <class T>
harness::Trial prepare(const harness::Setup& setup, Plan<T> plan, Precision precision) {
    const SharedJudge judge = setup.problem<SharedJudge>();
    const Problem& problem = judge->problem();
    const Shape shape = problem.shape();
    const clh::Runtime& runtime = setup.runtime();
    require_room(runtime.device, shape, sizeof(T));

    const harness::Output<T> c(runtime, shape.rows() * shape.columns());
    const Operands<T> operands{shape, upload<T>(runtime, problem.a()),
                               upload<T>(runtime, problem.b()), c.buffer()};
    const auto encode_c = [=] {
        return host::encode_npy(c.read(), {shape.rows(), shape.columns()});
    };

    harness::Trial trial;
    trial.run = plan(setup, operands);
    trial.local = setup.local();
    trial.work = {shape.flop(), "FLOP"};
    trial.poison = [=](bool first_round) { c.poison(first_round); };
    trial.check = [=] {
        const std::string overrun = c.guard_failure();
        return overrun.empty() ? judge->check(c.read(), precision) : harness::Verdict{overrun};
    };
    trial.save = [=](const std::string& path) { host::write_file(path, encode_c()); };
    trial.arrays = [=] {
        return harness::Arrays{
            {"a", host::encode_npy(judge->problem().a(), {shape.rows(), shape.depth()})},
            {"b", host::encode_npy(judge->problem().b(), {shape.depth(), shape.columns()})},
            {"c", encode_c()}};
    };
    return trial;
}

}  // namespace

std::function<harness::Trial(const harness::Setup&)> step(Plan<float> plan, Precision precision) {
    return [=](const harness::Setup& setup) { return prepare(setup, plan, precision); };
}

std::function<harness::Trial(const harness::Setup&)> step(Plan<double> plan) {
    return [=](const harness::Setup& setup) {
        clh::require_double(setup.device(), setup.step().kernel_file);
        return prepare(setup, plan, float64);
    };
}

harness::Lesson lesson(const std::string& name, const std::string& title,
                       const std::vector<harness::Step>& steps, const std::string& default_size) {
    harness::Lesson result{name, title, steps};
    result.flags = {
        {"--size", "N|MxNxK", "Random matrices; C is MxN (default: " + default_size + ")"},
        {"--a", "A.npy", "The left operand, MxK"},
        {"--b", "B.npy", "The right operand, KxN"},
    };
    result.load = [=](const harness::Request& request) {
        const SharedJudge judge = std::make_shared<Judge>(load_problem(request, default_size));
        return harness::Loaded{judge, judge->problem().shape().text()};
    };
    result.output_types = {".npy"};
    result.columns = {"error"};
    return result;
}

const Problem& problem_of(const harness::Setup& setup) {
    return setup.problem<SharedJudge>()->problem();
}

const Shape& shape_of(const harness::Setup& setup) {
    return problem_of(setup).shape();
}

}  // namespace matmul
