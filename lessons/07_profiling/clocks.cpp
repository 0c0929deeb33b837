#include "clocks.hpp"

#include <chrono>

#include "cl_helper/source.hpp"
#include "host/statistics.hpp"
#include "program_cache.hpp"

namespace {

using harness::Setup;
using harness::Trial;

// Times in milliseconds: each is a line for people and a field for --json.
struct Readings {
    harness::Verdict verdict;

    void add(const std::string& field, double ms, const std::string& meaning) {
        const std::string number = host::number_text(ms);
        const std::string padding(9 - std::min<size_t>(9, number.size()), ' ');
        verdict.details[field] = ms;
        verdict.notes += padding + number + " ms  " + meaning + "\n";
    }
};

// A measurement of a kernel that computes rubbish is worth nothing, so check one time step.
Trial reporting(const Setup& setup, Simulation& simulation, harness::Verdict verdict) {
    simulation.rewind();
    simulation.advance(setup.queue());
    const std::vector<float> heights = simulation.now().read(setup.queue());
    const Pond& pond = pond_of(setup);
    verdict.failure = host::compare(heights, pond.simulate(1, 1), 0, {pond.height, pond.width});
    Trial trial;
    trial.check = [=] { return verdict; };
    trial.arrays = [=, &pond] { return pond.arrays(heights); };
    return trial;
}

// Nanoseconds since some moment are too large for a double to hold exactly, so subtract first.
double ms_between(cl_event event, cl_profiling_info from, cl_profiling_info to) {
    cl_ulong from_ns = 0;
    cl_ulong to_ns = 0;
    CL_CHECK(clGetEventProfilingInfo(event, from, sizeof(from_ns), &from_ns, nullptr));
    CL_CHECK(clGetEventProfilingInfo(event, to, sizeof(to_ns), &to_ns, nullptr));
    return static_cast<double>(static_cast<cl_long>(to_ns - from_ns)) * 1e-6;
}

double wall_ms_of_a_step(Simulation& simulation, cl_command_queue queue) {
    const host::Stopwatch stopwatch;
    clh::wait(simulation.advance(queue));
    return stopwatch.ms();
}

}  // namespace

Trial timestamps(const Setup& setup) {
    Simulation simulation(setup, setup.build());
    clh::wait(simulation.advance(setup.queue()));  // the warm-up

    const host::Stopwatch stopwatch;
    const clh::Event event = simulation.advance(setup.queue());
    const double returned_ms = stopwatch.ms();
    clh::wait(event);  // until then, an event has no times
    const double wall_ms = stopwatch.ms();

    constexpr cl_profiling_info queued = CL_PROFILING_COMMAND_QUEUED;
    constexpr cl_profiling_info submit = CL_PROFILING_COMMAND_SUBMIT;
    constexpr cl_profiling_info start = CL_PROFILING_COMMAND_START;
    constexpr cl_profiling_info end = CL_PROFILING_COMMAND_END;
    Readings readings;
    readings.add("held_ms", ms_between(event, queued, submit), "QUEUED to SUBMIT: in the queue");
    readings.add("sent_ms", ms_between(event, submit, start), "SUBMIT to START: on its way");
    readings.add("ran_ms", ms_between(event, start, end), "START to END: the kernel itself");
    readings.add("enqueue_ms", returned_ms, "wall clock, until the enqueue call returned");
    readings.add("waited_ms", wall_ms, "wall clock, until the wait returned");
    return reporting(setup, simulation, readings.verdict);
}

Trial warm_up(const Setup& setup) {
    // Drivers remember what they have compiled. A macro that they have never seen hides that.
    const long long now = std::chrono::system_clock::now().time_since_epoch().count();
    const host::Stopwatch stopwatch;
    const clh::Program program = setup.build({{"UNUSED", setup.parameter("COLD") != 0 ? now : 0}});
    Readings readings;
    readings.add("build_ms", stopwatch.ms(), "clBuildProgram");

    Simulation simulation(setup, program);
    readings.add("first_ms", wall_ms_of_a_step(simulation, setup.queue()), "the first launch");
    std::vector<double> later(9);
    for (double& ms : later) ms = wall_ms_of_a_step(simulation, setup.queue());
    readings.add("later_ms", host::median(later), "a later launch (the median of 9)");
    return reporting(setup, simulation, readings.verdict);
}

Trial binary_cache(const Setup& setup) {
    const std::string& file = setup.step().kernel_file;
    const host::Stopwatch stopwatch;
    const CachedProgram cached =
        build_with_cache(setup.runtime(), clh::read_source(harness::resource(file)), file,
                         harness::output_folder() + "/program_cache");
    Readings readings;
    readings.add("build_ms", stopwatch.ms(), "to get the program");

    Simulation simulation(setup, cached.program);
    readings.add("first_ms", wall_ms_of_a_step(simulation, setup.queue()), "the first launch");
    readings.verdict.details["cache"] = cached.state;
    readings.verdict.notes += cached.story;
    return reporting(setup, simulation, readings.verdict);
}
