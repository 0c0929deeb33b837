#include "problem.hpp"

#include <cmath>

namespace reduction {

const std::vector<float>& Problem::values() const {
    if (values_.empty()) {
        values_ = host::random_floats(count_, seed_, 0);
        for (float& value : values_) value = (value + std::copysign(1.0F, value)) / 2;
    }
    return values_;
}

harness::Loaded load_problem(const harness::Request& request, const std::string& default_size) {
    const std::string text = request.get("--size", default_size);
    const std::vector<size_t> sides = host::parse_sizes(text, "--size", "N");
    if (sides.size() != 1) {
        throw host::InputError("--size takes one number, the length, not '" + text + "'.");
    }
    return {std::make_shared<Problem>(sides[0], request.seed), std::to_string(sides[0])};
}

clh::Buffer<float> upload_values(const harness::Setup& setup) {
    const Problem& problem = problem_of(setup);
    clh::Buffer<float> x(setup.runtime(), problem.count(), CL_MEM_READ_ONLY);
    x.write(setup.queue(), problem.values());
    return x;
}

}  // namespace reduction
