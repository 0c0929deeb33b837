// Runs one variant of a bug in a child process, and reads what became of it.
#pragma once

#include "bug.hpp"

namespace debugging {

struct Observation {
    enum class Kind { clean, faulty, not_run };

    Kind kind;
    std::string place;  // "On NAME" or "Under Oclgrind"
    std::string report;
};

struct Watch {
    std::uint64_t seed;
    int limit_seconds;
};

// A dangerous variant moves from a GPU to a CPU device, and without one it does not run.
Observation observe_on(const clh::Device& device, const Bug& bug, Variant variant,
                       const Watch& watch);

Observation observe_under_oclgrind(const Bug& bug, Variant variant, const Watch& watch);

}  // namespace debugging
