// Turns OpenCL's status codes into exceptions that say what failed, where, and probably why.
#pragma once

#include <stdexcept>
#include <string>

#include "cl_helper/opencl.hpp"

namespace clh {

// An OpenCL call failed, or there is no device.
class Error : public std::runtime_error {
public:
    Error(cl_int code, const std::string& message) : std::runtime_error(message), code_(code) {}
    cl_int code() const { return code_; }

private:
    cl_int code_;
};

// The request is sound, but beyond this device. The message gives the numbers.
class Unsupported : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// As a default argument this records the caller's line, so errors point at your code, not ours.
struct Where {
    explicit Where(const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
        : file(in_file), line(at_line) {}
    const char* file;
    int line;
};

// What the loader answers when no driver is registered with it (CL_PLATFORM_NOT_FOUND_KHR).
constexpr cl_int no_platform = -1001;

std::string error_name(cl_int code);
std::string likely_cause(cl_int code);

// Throws Error unless status is CL_SUCCESS.
void check(cl_int status, const std::string& call, Where where = Where());

}  // namespace clh

// For calls that return a status: CL_CHECK(clFinish(queue));
#define CL_CHECK(call) ::clh::check((call), #call, ::clh::Where(__FILE__, __LINE__))

// For calls that return an object and take the status last: CL_CREATE(clCreateKernel, program, "f")
#define CL_CREATE(function, ...)                                               \
    [&] {                                                                      \
        cl_int clh_status = CL_SUCCESS;                                        \
        auto* clh_object = function(__VA_ARGS__, &clh_status);                 \
        ::clh::check(clh_status, #function, ::clh::Where(__FILE__, __LINE__)); \
        return clh_object;                                                     \
    }()
