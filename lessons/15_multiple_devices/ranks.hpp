// One MPI rank for each device. Rank 0 runs the lesson, and the others serve it.
#pragma once

#include "settings.hpp"

// Calls `lesson` on rank 0 and returns its exit code. Without mpirun, MPI is never started.
int as_rank(int argc, char** argv, const std::function<int()>& lesson);

harness::Trial on_ranks(const harness::Setup& setup, const Settings& settings);
