#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

namespace host {

// Unlike the mean, one run that the operating system interrupted does not move it.
inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values.at(values.size() / 2) + values.at((values.size() - 1) / 2)) / 2;
}

class Stopwatch {
public:
    double ms() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace host
