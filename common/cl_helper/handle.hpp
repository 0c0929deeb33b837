// OpenCL objects are reference counted. A Handle holds one reference and gives it back.
#pragma once

#include <utility>

#include "cl_helper/opencl.hpp"

namespace clh {

template <class T, cl_int(CL_API_CALL* Retain)(T), cl_int(CL_API_CALL* Release)(T)>
class Handle {
public:
    Handle() = default;
    // Takes over the reference that a clCreate... call returned.
    explicit Handle(T object) : object_(object) {}
    Handle(const Handle& other) : object_(other.object_) {
        if (object_) Retain(object_);
    }
    Handle(Handle&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(object_, other.object_);
        return *this;
    }
    ~Handle() {
        if (object_) Release(object_);
    }

    T get() const { return object_; }
    operator T() const { return object_; }

    // For calls that return an object through a pointer, such as the event of an enqueue.
    T* out() {
        *this = Handle();
        return &object_;
    }

private:
    T object_ = nullptr;
};

using Context = Handle<cl_context, clRetainContext, clReleaseContext>;
using Queue = Handle<cl_command_queue, clRetainCommandQueue, clReleaseCommandQueue>;
using Memory = Handle<cl_mem, clRetainMemObject, clReleaseMemObject>;
using Sampler = Handle<cl_sampler, clRetainSampler, clReleaseSampler>;
using Event = Handle<cl_event, clRetainEvent, clReleaseEvent>;
using ProgramHandle = Handle<cl_program, clRetainProgram, clReleaseProgram>;
using KernelHandle = Handle<cl_kernel, clRetainKernel, clReleaseKernel>;

}  // namespace clh
