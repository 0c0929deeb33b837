// The command line of a lesson.
#pragma once

#include "harness/lesson.hpp"

namespace harness {

struct Options {
    bool list = false;
    bool list_devices = false;
    bool json = false;
    bool local_file = false;
    bool once = false;
    std::vector<std::string> steps;
    std::string device;
    int repeat = 5;
    int enough_ms = 0;  // 0: every repeat is run
    int warm_up_ms = 0;
    std::vector<std::string> locals;
    std::vector<std::string> settings;
    std::string output;
    std::string dump;
    std::string trace;
    Request request;
};

// Empty after --help. Throws host::InputError for bad usage.
std::optional<Options> parse_options(const Lesson& lesson, int argc, const char* const* argv);

// Every chosen step with every chosen shape and combination of values that applies to it.
// Throws host::InputError if a flag applies to none, or --output to more than one.
std::vector<Choice> choices_of(const Lesson& lesson, const Options& options);

}  // namespace harness
