// Makes a device as slow as a busy one may be, so that host code which forgets to wait for it is
// wrong in every run.
#pragma once

#include <atomic>
#include <thread>

#include "cl_helper/runtime.hpp"

namespace debugging {

// No command enqueued after this starts until the gate opens. It opens when it is destroyed, or,
// since correct code blocks on those commands, after about `patience_ms`.
class Gate {
public:
    Gate(const clh::Runtime& runtime, int patience_ms);
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;
    ~Gate();

private:
    clh::Queue queue_;
    clh::Event opened_;
    std::atomic<bool> leaving_{false};
    std::thread keeper_;
};

}  // namespace debugging
