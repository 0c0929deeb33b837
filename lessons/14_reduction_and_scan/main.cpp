// Lesson 14: results that depend on all of the input. Sums, prefix sums and compaction.
#include <algorithm>

#include "scan.hpp"
#include "sum_trials.hpp"

namespace {

using harness::Record;

// Sets the fastest sum beside the fastest plain read of the same run.
std::string compare_with_read(const std::vector<Record>& records) {
    double read_rate = 0;
    const Record* best = nullptr;
    for (const Record& record : records) {
        if (!record.has_rate()) continue;
        if (record.step == "read") read_rate = std::max(read_rate, record.rate());
        const bool is_sum = record.work.unit == "B" && record.details.count("depth") > 0;
        if (is_sum && (best == nullptr || record.rate() > best->rate())) best = &record;
    }
    if (best == nullptr || read_rate == 0) return "";
    return "The fastest sum, " + best->step + ", runs at " +
           host::number_text(best->rate() / read_rate, 2) + "x the rate of the plain read.";
}

std::vector<harness::Step> steps() {
    using namespace reduction;
    const clh::Range group{256};
    const std::vector<harness::Parameter> per_sum = {{"PER_ITEM", {16, 1, 2, 4, 8, 32, 64, 128}}};
    // At least 2, or with groups of one item the totals would never become fewer.
    const std::vector<harness::Parameter> per_scan = {{"PER_ITEM", {4, 2, 8, 16, 32}}};
    return {
        {"read", "", "only read the input: the yardstick for a sum", "kernels/reduction/read.cl",
         prepare_read, group, per_sum},
        {"atomic", "", "every item adds its element to one total", "kernels/reduction/atomic.cl",
         sum_step(by_atomics), group},
        {"tree", "atomic", "a tree in local memory, then one atomic a group",
         "kernels/reduction/tree.cl", sum_step(by_trees), group},
        {"several", "tree", "several elements an item", "kernels/reduction/several.cl",
         sum_step(by_several_per_item), group, per_sum},
        {"two_pass", "several", "a second launch in place of atomics",
         "kernels/reduction/two_pass.cl", sum_step(in_two_passes), group, per_sum},
        {"vectors", "two_pass", "load four floats at a time", "kernels/reduction/vectors.cl",
         sum_step(with_vectors), group, per_sum},
        {"pi", "", "pi as the sum of many thin strips", "kernels/reduction/pi.cl", prepare_pi,
         group, per_sum},
        {"scan", "", "an exclusive prefix sum of any length", "kernels/reduction/scan.cl",
         prepare_scan, group, per_scan},
        {"compact", "", "keep the positive elements, in order", "kernels/reduction/compact.cl",
         prepare_compact, group, per_scan},
    };
}

}  // namespace

int main(int argc, char** argv) {
    const std::string default_size = "1000003";
    harness::Lesson lesson{"14_reduction_and_scan", "Reduction and scan", steps()};
    lesson.flags = {{"--size", "N", "The number of elements (default: " + default_size + ")"}};
    lesson.load = [&](const harness::Request& request) {
        return reduction::load_problem(request, default_size);
    };
    lesson.columns = {"depth", "error", "result"};
    lesson.compare_steps = false;  // the steps do different jobs
    lesson.closing_words = compare_with_read;
    return harness::run(lesson, argc, argv);
}
