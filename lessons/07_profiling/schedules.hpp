// Ways to compute every frame and bring it to the host. They differ only in who waits for what.
#pragma once

#include "film.hpp"

enum class Schedule { blocking, non_blocking, two_queues, out_of_order };

// Makes the `prepare` of a step's row in the table.
std::function<harness::Trial(const harness::Setup&)> filming(Schedule schedule, HostMemory memory);
