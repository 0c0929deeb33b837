// Deal the blocks one by one, each to the worker that would FINISH it first. A dynamic schedule
// gives it to whoever can START first, which may be a slow device that everybody then waits for.
#include "task.hpp"

std::vector<int> shares(int blocks, const std::vector<Pace>& workers) {
    std::vector<int> counts(workers.size(), 0);
    const auto end_with_one_more = [&](size_t w) {
        return workers[w].start_up_ms + (counts[w] + 1) * workers[w].block_ms;
    };
    for (int block = 0; block < blocks; ++block) {
        size_t best = 0;
        for (size_t w = 1; w < workers.size(); ++w) {
            if (end_with_one_more(w) < end_with_one_more(best)) best = w;
        }
        ++counts[best];
    }
    return counts;
}
