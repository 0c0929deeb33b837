#include "gate.hpp"

#include <chrono>

namespace debugging {

// A user event is one that the host completes, and the barrier makes the queue wait for it.
Gate::Gate(const clh::Runtime& runtime, int patience_ms)
    : queue_(runtime.queue), opened_(CL_CREATE(clCreateUserEvent, runtime.context)) {
    CL_CHECK(clFinish(queue_));
    cl_event opened = opened_;
    CL_CHECK(clEnqueueBarrierWithWaitList(queue_, 1, &opened, nullptr));
    keeper_ = std::thread([this, patience_ms] {
        // Counting naps, not reading a clock: time in which the process was paused must not count.
        constexpr int nap_ms = 5;
        for (int waited = 0; waited < patience_ms && !leaving_; waited += nap_ms) {
            std::this_thread::sleep_for(std::chrono::milliseconds(nap_ms));
        }
        clSetUserEventStatus(opened_, CL_COMPLETE);
    });
}

Gate::~Gate() {
    leaving_ = true;
    keeper_.join();
    clFinish(queue_);  // the commands may use memory that is about to be freed
}

}  // namespace debugging
