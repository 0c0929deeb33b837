// Lesson 15: one product, shared out among several devices.
#include "matmul/matmul.hpp"
#include "ranks.hpp"
#include "threads.hpp"

namespace {

std::vector<harness::Step> steps(const Settings& settings) {
    const harness::Parameter cuts{"CUTS", {4, 1, 2, 3, 6, 8, 12, 16, 32}};
    const harness::Parameter parts{"PARTS", {2, 1, 3, 4, 8, 16}};
    const auto row = [&](const char* name, const char* parent, const char* summary, Recruit recruit,
                         Schedule schedule, const std::vector<harness::Parameter>& parameters) {
        return harness::Step{name, parent,    summary, "", on_threads(recruit, schedule, settings),
                             {},   parameters};
    };
    const auto mpi = [&](const harness::Setup& setup) { return on_ranks(setup, settings); };
    return {
        row("whole", "", "one device, one block: the time to beat", one_device, Schedule::fixed,
            {}),
        row("blocks", "whole", "one device, a grid of blocks", one_device, Schedule::fixed, {cuts}),
        row("static", "blocks", "the platform's devices take equal shares", one_platform,
            Schedule::fixed, {cuts}),
        row("dynamic", "static", "whoever is free takes the next block", one_platform,
            Schedule::on_demand, {cuts}),
        row("mixed_static", "static", "equal shares for the devices of all platforms",
            all_platforms, Schedule::fixed, {cuts}),
        row("mixed_dynamic", "mixed_static", "the devices of all platforms take blocks when free",
            all_platforms, Schedule::on_demand, {cuts}),
        row("sub_devices", "dynamic", "one device, cut into parts", sub_devices,
            Schedule::on_demand, {cuts, parts}),
        {"mpi", "static", "processes in place of threads, under mpirun", "", mpi, {}, {cuts}},
    };
}

}  // namespace

int main(int argc, char** argv) {
    Settings settings;
    harness::Lesson lesson =
        matmul::lesson("15_multiple_devices", "Multiple devices", steps(settings), "768");
    add_flags(lesson, settings);
    lesson.columns = {"blocks"};
    return as_rank(argc, argv, [&] { return harness::run(lesson, argc, argv); });
}
