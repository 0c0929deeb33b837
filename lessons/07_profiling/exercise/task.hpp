#pragma once

#include "cl_helper/event.hpp"

// Each function enqueues one command for one chunk, without blocking, and returns its event.
// Each has an in-order queue of its own, and flushes it.
class Stages {
public:
    virtual ~Stages() = default;
    // host -> input[chunk % 2]
    virtual clh::Event upload(int chunk, const clh::Events& wait_for) = 0;
    // input[chunk % 2] -> output[chunk % 2]
    virtual clh::Event compute(int chunk, const clh::Events& wait_for) = 0;
    // output[chunk % 2] -> host
    virtual clh::Event download(int chunk, const clh::Events& wait_for) = 0;
};

// Enqueues all three stages of the chunks 0 to chunks - 1. The caller waits for the queues.
void stream(Stages& stages, int chunks);
