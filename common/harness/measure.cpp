#include "harness/measure.hpp"

#include <iostream>

#include "cl_helper/timeline.hpp"
#include "host/files.hpp"
#include "host/statistics.hpp"
#include "host/text.hpp"

namespace harness {
namespace {

struct Times {
    double device_ms;
    double wall_ms;
    cl_ulong device_end_ns;  // the device's timer when the run ended; 0 for work on the host
};

Times run_once(const Trial& trial, const clh::Runtime* runtime, bool first_round) {
    const auto finish = [&] {
        if (runtime != nullptr) CL_CHECK(clFinish(runtime->queue));
    };
    if (trial.poison) trial.poison(first_round);
    finish();
    const clh::Span span(first_round ? "warm-up" : "timed run");
    const host::Stopwatch stopwatch;
    const clh::Events events = trial.run();
    for (const clh::Event& event : events) clh::record(event);
    const clh::Span waiting("wait");
    for (const clh::Event& event : events) clh::wait(event);
    finish();
    const double wall_ms = stopwatch.ms();
    if (events.empty()) return {wall_ms, wall_ms, 0};
    return {clh::elapsed_ms(events), wall_ms,
            clh::timestamp(events.back(), CL_PROFILING_COMMAND_END)};
}

bool passes(const Trial& trial, Record& record) {
    const clh::Span span("check");
    const Verdict verdict = trial.check();
    for (const auto& [name, value] : verdict.details) record.details[name] = value;
    record.notes = verdict.notes;
    if (verdict.failure.empty()) return true;
    record.status = Status::failed;
    record.exit_code = exit_wrong_result;
    record.reason = verdict.failure;
    return false;
}

void check_then_time(const Trial& trial, const clh::Runtime* runtime, const Options& options,
                     Record& record) {
    const size_t replaced_before = replaced_times();
    const Times warm_up = trial.run ? run_once(trial, runtime, true) : Times();
    const host::Stopwatch since_warm_up;
    if (!passes(trial, record) || !trial.run) return;
    // The check has left the device idle, and a CPU's cores can be slow to get back up to speed.
    const host::Stopwatch warming;
    while (warming.ms() < options.warm_up_ms) run_once(trial, runtime, true);

    std::vector<double> device_ms;
    std::vector<double> wall_ms;
    Stretch stretch;  // from the end of the warm-up to the last run
    const host::Stopwatch spent;
    for (int i = 0; i < options.repeat; ++i) {
        // Two runs at least, since one says nothing about the spread.
        if (i >= 2 && options.enough_ms > 0 && spent.ms() > options.enough_ms) break;
        stretch.least_wall_ms = since_warm_up.ms();
        const Times times = run_once(trial, runtime, false);
        stretch.device_ms = 1e-6 * static_cast<double>(times.device_end_ns - warm_up.device_end_ns);
        device_ms.push_back(times.device_ms);
        wall_ms.push_back(times.wall_ms);
    }
    if (!passes(trial, record)) return;
    record.warning = clock_warning(device_ms, wall_ms, stretch);
    record.samples_ms = record.warning.empty() ? device_ms : wall_ms;
    record.ms = host::median(record.samples_ms);
    record.wall_ms = host::median(wall_ms);
    if (!record.warning.empty()) {
        record.details["event_ms"] = host::median(device_ms);
    } else if (warm_up.device_end_ns == 0 && replaced_times() > replaced_before) {
        // A step that returns no events, and times its own commands.
        record.warning = "the clocks disagree, so some commands were timed by the wall clock.";
    }
    if (!record.warning.empty()) record.details["clock"] = std::string("wall");
}

// The line of JSON tells a profiler that the launches so far only prepared the step.
void run_unchecked(const Trial& trial, const clh::Runtime* runtime, const Options& options,
                   Record& record) {
    if (runtime != nullptr) CL_CHECK(clFinish(runtime->queue));
    if (options.json) std::cout << R"({"event":"prepared"})" << std::endl;
    if (trial.run) run_once(trial, runtime, true);
    record.status = Status::skipped;
    record.reason = "--once leaves the result unchecked";
}

Trial prepared(const Setup& setup) {
    const clh::Span span("prepare");
    return setup.prepare();
}

// A wrong result is saved too: looking at it is how one finds the fault.
void save(const Trial& trial, const std::string& step, const Options& options) {
    if (!options.output.empty() && trial.save) trial.save(options.output);
    if (options.dump.empty() || !trial.arrays) return;
    const std::string folder = options.dump + "/" + step + "/";
    host::make_folders(folder);
    for (const auto& [name, bytes] : trial.arrays())
        host::write_file(folder + name + ".npy", bytes);
}

}  // namespace

Record measure(const Lesson& lesson, const Loaded& loaded, const clh::Runtime* runtime,
               const Choice& choice, const Options& options) {
    const Setup setup(lesson, loaded, runtime, choice);
    Record record;
    record.lesson = lesson.name;
    record.step = choice.step;
    if (runtime != nullptr) record.device = runtime->device;
    record.size = loaded.size;
    record.variant = loaded.variant;
    record.local = setup.local();
    record.parameters = setup.parameters();
    try {
        const Trial trial = prepared(setup);
        record.local = trial.local;
        record.work = trial.work;
        record.details = trial.details;
        record.choice = trial.choice;
        (options.once ? run_unchecked : check_then_time)(trial, runtime, options, record);
        save(trial, choice.step, options);
    } catch (const clh::Unsupported& error) {
        record.status = Status::skipped;
        record.reason = error.what();
    } catch (const clh::Error& error) {
        record.status = Status::failed;
        record.exit_code = exit_opencl;
        record.reason = error.what();
    }
    if (record.status != Status::passed) record.samples_ms.clear();
    return record;
}

}  // namespace harness
