// Exercise 15: share the blocks out so that the product is ready as early as possible.
#include "task.hpp"

std::vector<int> shares(int blocks, const std::vector<Pace>& workers) {
    // Your code goes here. This gives equal shares, as the step `static` does.
    std::vector<int> counts(workers.size(), 0);
    for (int block = 0; block < blocks; ++block) ++counts[block % workers.size()];
    return counts;
}
