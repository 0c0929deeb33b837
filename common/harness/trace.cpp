#include "harness/trace.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/json.hpp"
#include "host/text.hpp"

namespace harness {
namespace {

std::int64_t nanoseconds(double microseconds) {
    return std::llround(microseconds * 1e3);
}

// A viewer demands that the slices of a track nest or follow each other. An out-of-order queue's
// commands may do neither, so one that overlaps another moves to a further lane of its track.
void spread_over_lanes(std::vector<clh::Interval>& intervals) {
    std::map<std::string, std::int64_t> busy_until;
    for (clh::Interval& each : intervals) {
        if (each.on_host) continue;
        const std::string queue = each.track;
        for (int lane = 2; busy_until.count(each.track) > 0 &&
                           busy_until[each.track] > nanoseconds(each.start_us);
             ++lane) {
            each.track = queue + ", lane " + std::to_string(lane);
        }
        busy_until[each.track] = nanoseconds(each.end_us);
    }
}

// To whole nanoseconds, so that rounding cannot make neighbours overlap.
double between(double from_us, double to_us) {
    return static_cast<double>(nanoseconds(to_us) - nanoseconds(from_us)) / 1e3;
}

void add_step(std::vector<std::string>& lines, const TracedStep& step, std::int64_t process) {
    const auto metadata = [&](const std::string& kind, std::int64_t thread, const Details& args) {
        lines.push_back(json_line(
            {{"ph", std::string("M")}, {"name", kind}, {"pid", process}, {"tid", thread}}, args));
    };
    metadata("process_name", 0, {{"name", step.step}, {"device", step.device}});

    std::vector<clh::Interval> intervals = step.intervals;
    std::sort(intervals.begin(), intervals.end(), [](const auto& a, const auto& b) {
        return a.on_host != b.on_host ? a.on_host : a.start_us < b.start_us;
    });
    spread_over_lanes(intervals);

    std::map<std::string, std::int64_t> threads;
    for (const clh::Interval& each : intervals) {
        // Viewers expect a thread's number to be unique in the whole file.
        const auto next = process * 1000 + static_cast<std::int64_t>(threads.size()) + 1;
        const auto [thread, is_new] = threads.emplace(each.track, next);
        if (is_new) metadata("thread_name", thread->second, {{"name", each.track}});
        Details args;
        if (!each.on_host) args["waited_us"] = between(each.queued_us, each.start_us);
        lines.push_back(json_line({{"ph", std::string("X")},
                                   {"name", each.name},
                                   {"cat", std::string(each.on_host ? "host" : "command")},
                                   {"pid", process},
                                   {"tid", thread->second},
                                   {"ts", between(0, each.start_us)},
                                   {"dur", between(each.start_us, each.end_us)}},
                                  args));
    }
}

}  // namespace

std::string trace_json(const std::string& lesson, const std::vector<TracedStep>& steps) {
    std::vector<std::string> lines;
    std::int64_t process = 0;
    for (const TracedStep& step : steps) add_step(lines, step, ++process);
    return "{\"traceEvents\":[\n" + host::join(lines, ",\n") +
           "\n],\n\"version\":" + std::to_string(trace_version) +
           ",\"otherData\":" + json_line({{"lesson", lesson}}, {}) + "}\n";
}

}  // namespace harness
