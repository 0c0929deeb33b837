// The three objects that every OpenCL program starts with.
#pragma once

#include "cl_helper/device.hpp"
#include "cl_helper/handle.hpp"

namespace clh {

// One device, a context for it, and an in-order queue that records times.
struct Runtime {
    explicit Runtime(Device chosen) : device(std::move(chosen)) {
        const cl_context_properties properties[] = {
            CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
        context = Context(CL_CREATE(clCreateContext, properties, 1, &device.id, nullptr, nullptr));
        queue = Queue(CL_CREATE(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE));
    }

    Device device;
    Context context;
    Queue queue;
};

}  // namespace clh
