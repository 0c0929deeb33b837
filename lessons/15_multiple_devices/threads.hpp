// One OpenMP thread for each device.
#pragma once

#include "teams.hpp"

enum class Schedule { fixed, on_demand };

// Makes the `prepare` of a step's row in the table. `settings` must outlive it.
std::function<harness::Trial(const harness::Setup&)> on_threads(Recruit recruit, Schedule schedule,
                                                                const Settings& settings);
