// Calls the student's function for one case of spec.py.
#include "exercise/case.hpp"
#include "task.hpp"

void exercise::run_case(Case& test) {
    const std::vector<int> start_up_ms = test.array<int>("start_up_ms");
    const std::vector<int> block_ms = test.array<int>("block_ms");
    std::vector<Pace> workers;
    for (size_t w = 0; w < block_ms.size(); ++w) workers.push_back({start_up_ms[w], block_ms[w]});

    const std::vector<int> counts = shares(test.scalar<int>("blocks"), workers);
    if (counts.size() != workers.size()) {
        throw Failure("The result has " + std::to_string(counts.size()) + " shares for " +
                      std::to_string(workers.size()) + " workers.");
    }
    test.output("counts", counts);
}
