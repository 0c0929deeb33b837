// The three ways to run a bug.
#pragma once

#include "observe.hpp"

namespace debugging {

// Passes if the broken variant is caught, for the expected reason, and the fixed one is right.
harness::Trial show_bug(const harness::Setup& setup, const Bug& bug, const Watch& watch);

// Passes if the same tools find nothing wrong with one variant.
harness::Trial judge_variant(const harness::Setup& setup, const Bug& bug, Variant variant,
                             const Watch& watch);

// In this process, with no tool and no time limit. This is what the child processes do.
harness::Trial run_bare(const harness::Setup& setup, const Bug& bug, Variant variant,
                        std::uint64_t seed);

}  // namespace debugging
