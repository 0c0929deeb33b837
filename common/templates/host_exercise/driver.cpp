// Calls the student's function for one case of spec.py.
#include "exercise/case.hpp"
#include "task.hpp"

void exercise::run_case(Case& test) {
    static const clh::Program program = clh::build_program(test.runtime(), test.file("negate.cl"));
    test.output("result", negated(test.runtime(), program, test.array<float>("x")));
}
