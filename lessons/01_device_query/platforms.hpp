// Finds the platforms and their devices with the raw C API.
#pragma once

#include "harness/trial.hpp"

// Lists them all, marks `chosen`, and checks that its index is the one that --device takes.
harness::Verdict list_platforms(const clh::Device& chosen);
