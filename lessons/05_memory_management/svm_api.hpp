// The shared virtual memory (SVM) calls of OpenCL 2.0. A program that names them does not even
// start with a 1.2 loader, so they are looked up while it runs.
#pragma once

#include "cl_helper/device.hpp"

struct SvmApi {
    // Throws clh::Unsupported, with the reason, if the device or the loader has no SVM.
    explicit SvmApi(const clh::Device& device);

    bool fine_grained = false;  // whether the device offers that too

    void*(CL_API_CALL* clSVMAlloc)(cl_context, cl_bitfield flags, size_t bytes,
                                   cl_uint alignment) = nullptr;
    void(CL_API_CALL* clSVMFree)(cl_context, void*) = nullptr;
    cl_int(CL_API_CALL* clSetKernelArgSVMPointer)(cl_kernel, cl_uint index, const void*) = nullptr;
    cl_int(CL_API_CALL* clEnqueueSVMMap)(cl_command_queue, cl_bool blocking, cl_map_flags, void*,
                                         size_t bytes, cl_uint, const cl_event*,
                                         cl_event*) = nullptr;
    cl_int(CL_API_CALL* clEnqueueSVMUnmap)(cl_command_queue, void*, cl_uint, const cl_event*,
                                           cl_event*) = nullptr;
};
