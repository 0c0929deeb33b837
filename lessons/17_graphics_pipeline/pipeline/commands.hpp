// The dull side of the pipeline: enqueueing, keeping the events, and scratch memory.
#pragma once

#include <algorithm>
#include <utility>

#include "cl_helper/cl_helper.hpp"

namespace gfx {

class Commands {
public:
    explicit Commands(clh::Runtime runtime) : runtime_(std::move(runtime)) {}

    const clh::Runtime& runtime() const { return runtime_; }
    const clh::Queue& queue() const { return runtime_.queue; }

    // Only the first and the latest are kept, which is enough to time all that lies between.
    void note(const clh::Event& event) {
        if (events_.size() == 2) events_.pop_back();
        events_.push_back(event);
    }
    clh::Events take_events() { return std::exchange(events_, {}); }

    // One group size for all sizes, because PoCL compiles a kernel anew for each.
    void run(const clh::Kernel& kernel, size_t items, size_t group = 64) {
        const size_t allowed = std::min(group, kernel.max_group_size());
        note(clh::launch(queue(), kernel, {items}, {allowed}));
    }

    // Makes room for `count` elements. What the buffer held may be lost.
    template <class T>
    void reserve(clh::Buffer<T>& buffer, size_t count) const {
        if (buffer.size() <= count) buffer = clh::Buffer<T>(runtime_, count + count / 8 + 1);
    }

    void zero(const clh::Buffer<cl_uint>& buffer, size_t count) {
        const cl_uint value = 0;
        clh::Event event;
        CL_CHECK(clEnqueueFillBuffer(queue(), buffer, &value, sizeof(value), 0,
                                     count * sizeof(value), 0, nullptr, event.out()));
        note(event);
    }

    // Waits for all that was enqueued before.
    std::vector<cl_uint> read(const clh::Buffer<cl_uint>& buffer, size_t first, size_t count) {
        std::vector<cl_uint> values(count);
        clh::Event event;
        CL_CHECK(clEnqueueReadBuffer(queue(), buffer, CL_TRUE, first * sizeof(cl_uint),
                                     count * sizeof(cl_uint), values.data(), 0, nullptr,
                                     event.out()));
        note(event);
        return values;
    }

private:
    clh::Runtime runtime_;
    clh::Events events_;
};

}  // namespace gfx
