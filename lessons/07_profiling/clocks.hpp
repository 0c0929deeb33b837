// Steps that take one measurement apart. Each reports in notes, and checks one time step's result.
#pragma once

#include "pond.hpp"

harness::Trial timestamps(const harness::Setup& setup);
harness::Trial warm_up(const harness::Setup& setup);
harness::Trial binary_cache(const harness::Setup& setup);
