// Runs a lesson in this process, as its main() would.
#pragma once

#include <iostream>
#include <sstream>

#include "harness/harness.hpp"
#include "support.hpp"

namespace support {

struct Printed {
    int exit_code;
    std::string out;
    std::string errors;

    long lines() const { return static_cast<long>(std::count(out.begin(), out.end(), '\n')); }
};

inline Printed run(const harness::Lesson& lesson, std::vector<const char*> arguments = {}) {
    arguments.insert(arguments.begin(), "lesson");
    const std::ostringstream out;
    const std::ostringstream errors;
    std::streambuf* const old_out = std::cout.rdbuf(out.rdbuf());
    std::streambuf* const old_errors = std::cerr.rdbuf(errors.rdbuf());
    const int code = harness::run(lesson, static_cast<int>(arguments.size()), arguments.data());
    std::cout.rdbuf(old_out);
    std::cerr.rdbuf(old_errors);
    return {code, out.str(), errors.str()};
}

// A step whose kernel has `body`, and must set out[i] = `expected`[i] for each i below n.
template <class T>
harness::Step toy_step(const std::string& name, const std::string& body,
                       const std::vector<T>& expected) {
    const auto prepare = [=](const harness::Setup& setup) {
        const std::string source = "kernel void f(int n, global " + clh::type_name<T>() +
                                   "* out) { const int i = get_global_id(0); " + body + " }";
        const harness::Output<T> output(setup.runtime(), expected.size());
        clh::Kernel kernel(clh::build_source(setup.runtime(), source, "toy.cl"), "f");
        kernel.set_args(static_cast<int>(expected.size()), output.buffer());
        const clh::Launch launch(kernel, {expected.size()}, setup.local());
        return harness::expect(harness::in_order(setup.queue(), {launch}), output, expected);
    };
    return {name, "", "a toy", "", prepare, {4}};
}

}  // namespace support
