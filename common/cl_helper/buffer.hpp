// A device buffer that knows its element type, so that sizes count elements and not bytes.
#pragma once

#include <vector>

#include "cl_helper/limits.hpp"
#include "cl_helper/runtime.hpp"
#include "cl_helper/timeline.hpp"

namespace clh {

// Copies of a Buffer share the same device memory, as copies of a cl_mem do.
template <class T>
class Buffer {
public:
    Buffer() = default;

    Buffer(const Runtime& runtime, size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE,
           T* host_pointer = nullptr, Where where = Where())
        : count_(count) {
        require_buffer(runtime.device, bytes_of<T>(count),
                       "A buffer of " + std::to_string(count) + " elements");
        cl_int status = CL_SUCCESS;
        memory_ = Memory(clCreateBuffer(runtime.context, flags, bytes(), host_pointer, &status));
        check(status, "clCreateBuffer", where);
    }

    // A buffer that holds a copy of `values`.
    Buffer(const Runtime& runtime, const std::vector<T>& values,
           cl_mem_flags flags = CL_MEM_READ_ONLY, Where where = Where())
        : Buffer(runtime, values.size(), flags, nullptr, where) {
        write(runtime.queue, values, where);
    }

    // Wraps memory made some other way, such as a sub-buffer.
    Buffer(Memory memory, size_t count) : memory_(std::move(memory)), count_(count) {}

    size_t size() const { return count_; }
    size_t bytes() const { return count_ * sizeof(T); }
    const Memory& memory() const { return memory_; }
    operator cl_mem() const { return memory_; }

    // write and read block, so `values` is safe to use or to free when they return.
    Event write(cl_command_queue queue, const std::vector<T>& values, Where where = Where()) const {
        Event event;
        check(clEnqueueWriteBuffer(queue, memory_, CL_TRUE, 0, values.size() * sizeof(T),
                                   values.data(), 0, nullptr, event.out()),
              "clEnqueueWriteBuffer", where);
        record(event);
        return event;
    }

    Event read(cl_command_queue queue, std::vector<T>& values, Where where = Where()) const {
        values.resize(count_);
        Event event;
        check(clEnqueueReadBuffer(queue, memory_, CL_TRUE, 0, bytes(), values.data(), 0, nullptr,
                                  event.out()),
              "clEnqueueReadBuffer", where);
        record(event);
        return event;
    }

    std::vector<T> read(cl_command_queue queue, Where where = Where()) const {
        std::vector<T> values;
        read(queue, values, where);
        return values;
    }

    Event fill(cl_command_queue queue, const T& value, Where where = Where()) const {
        Event event;
        check(clEnqueueFillBuffer(queue, memory_, &value, sizeof(T), 0, bytes(), 0, nullptr,
                                  event.out()),
              "clEnqueueFillBuffer", where);
        record(event);
        return event;
    }

private:
    Memory memory_;
    size_t count_ = 0;
};

}  // namespace clh
