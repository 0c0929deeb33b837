// Exercise @NUMBER@: run the kernel `negate` on x, and return the result.
#include "task.hpp"

std::vector<float> negated(const clh::Runtime& runtime, const clh::Program& program,
                           const std::vector<float>& x) {
    // Your code goes here.
    return {};
}
