#include "scan.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>

namespace reduction {
namespace {

using harness::Output;
using harness::Setup;
using harness::Trial;
using Counts = clh::Buffer<cl_uint>;
using Launches = std::vector<clh::Launch>;

// Appends the launches that leave the exclusive prefix sum of x in `sums`. The blocks' totals need
// a prefix sum of their own, so this calls itself until one block holds them all.
void append_scan(Launches& launches, const Setup& setup, const clh::Program& program,
                 const Counts& x, const Counts& sums) {
    const auto n = static_cast<cl_uint>(x.size());
    const size_t items = setup.local()[0];
    const size_t block_size = items * per_item(setup);
    const Counts totals(setup.runtime(), clh::divide_up(x.size(), block_size));

    clh::Kernel scan_blocks(program, "scan_blocks");
    scan_blocks.set_args(n, x, sums, totals, clh::Local<cl_uint>{items});
    launches.push_back({scan_blocks, {totals.size() * items}, setup.local()});
    if (totals.size() == 1) return;

    const Counts offsets(setup.runtime(), totals.size());
    append_scan(launches, setup, program, totals, offsets);

    clh::Kernel add_offsets(program, "add_offsets");
    add_offsets.set_args(n, static_cast<cl_uint>(block_size), offsets, sums);
    launches.push_back({add_offsets, {x.size()}, setup.local()});
}

Launches compaction(const Setup& setup, const clh::Buffer<float>& x, const clh::Buffer<float>& kept,
                    const Counts& count) {
    const clh::Program program = setup.build();
    const cl_uint n = problem_of(setup).n();
    const Counts flags(setup.runtime(), n);
    const Counts places(setup.runtime(), n);
    clh::Kernel mark(program, "mark");
    mark.set_args(n, x, flags);
    clh::Kernel scatter(program, "scatter");
    scatter.set_args(n, x, flags, places, kept, count);

    Launches launches = {{mark, {n}, setup.local()}};
    append_scan(launches, setup, program, flags, places);
    launches.push_back({scatter, {n}, setup.local()});
    return launches;
}

// Whole numbers from 1 to 129, so that every sum is exact and no element is 0.
std::vector<cl_uint> counts_from(const std::vector<float>& values) {
    std::vector<cl_uint> counts(values.size());
    std::transform(values.begin(), values.end(), counts.begin(),
                   [](float value) { return static_cast<cl_uint>(std::abs(value) * 256) - 127; });
    return counts;
}

// What follows the kept elements must still be poison.
std::string compaction_failure(const std::vector<float>& expected, std::vector<float> kept,
                               size_t count) {
    if (count != expected.size()) {
        return "counted " + std::to_string(count) + " positive elements instead of " +
               std::to_string(expected.size());
    }
    for (size_t i = count; i < kept.size(); ++i) {
        if (host::same_bits(kept[i], host::poison<float>())) continue;
        return "wrote to place " + std::to_string(i) + ", after the last kept element";
    }
    kept.resize(count);
    return host::compare(kept, expected);
}

}  // namespace

Trial prepare_scan(const Setup& setup) {
    const Counts x(setup.runtime(), problem_of(setup).count(), CL_MEM_READ_ONLY);
    const Output<cl_uint> sums(setup.runtime(), x.size());
    Launches launches;
    append_scan(launches, setup, setup.build(), x, sums.buffer());

    const std::vector<cl_uint> counts = counts_from(problem_of(setup).values());
    x.write(setup.queue(), counts);
    std::vector<cl_uint> expected(counts.size());
    std::partial_sum(counts.begin(), counts.end() - 1, expected.begin() + 1);
    Trial trial = harness::expect(
        harness::in_order(setup.queue(), launches), sums, expected, 0, [x, queue = setup.queue()] {
            return harness::Arrays{{"x", host::encode_npy(x.read(queue))}};
        });
    // The least that any scan must move: each element read once and written once.
    trial.work = {static_cast<double>(2 * x.bytes()), "B"};
    trial.details["launches"] = static_cast<std::int64_t>(launches.size());
    return trial;
}

Trial prepare_compact(const Setup& setup) {
    const clh::Buffer<float> x = upload_values(setup);
    const Output<float> kept(setup.runtime(), x.size());
    const Output<cl_uint> count(setup.runtime(), 1);
    const Launches launches = compaction(setup, x, kept.buffer(), count.buffer());

    const std::vector<float>& values = problem_of(setup).values();
    std::vector<float> expected;
    std::copy_if(values.begin(), values.end(), std::back_inserter(expected),
                 [](float value) { return value > 0; });
    Trial trial;
    trial.run = harness::in_order(setup.queue(), launches);
    trial.poison = [=](bool first_round) {
        kept.poison(first_round);
        count.poison(first_round);
    };
    trial.check = [=] {
        const std::string failure = kept.guard_failure() + count.guard_failure();
        if (!failure.empty()) return harness::Verdict{failure};
        return harness::Verdict{compaction_failure(expected, kept.read(), count.read()[0])};
    };
    trial.arrays = [=, &values] {
        return harness::Arrays{{"x", host::encode_npy(values)},
                               {"kept", host::encode_npy(kept.read())},
                               {"count", host::encode_npy(count.read())}};
    };
    trial.work = {static_cast<double>(x.bytes() + expected.size() * sizeof(float)), "B"};
    trial.details["launches"] = static_cast<std::int64_t>(launches.size());
    return trial;
}

}  // namespace reduction
