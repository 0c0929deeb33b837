// What the threads' steps and the ranks' step have in common: C on the host, and who did what.
#pragma once

#include "worker.hpp"

struct Member {
    std::string name;
    Effort effort{};
};

struct SharedProduct {
    Grid grid;
    Matrices matrices;
    std::vector<std::int64_t> owners;  // for each block, the worker that computed it
    std::vector<Member> members;
};

// A step without the parameter CUTS has one block.
Grid grid_of(const harness::Setup& setup);

// `run` computes all of C, and fills in the owners and the members. It is timed by the wall clock,
// from A and B on the host to C on the host, since no two devices share a clock.
harness::Trial trial_of(const harness::Setup& setup,
                        const std::function<void(SharedProduct&)>& run);
