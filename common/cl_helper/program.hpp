// Compiles OpenCL C for one device.
#pragma once

#include <map>
#include <string>

#include "cl_helper/runtime.hpp"

namespace clh {

// Compile-time constants, passed as -DNAME=value. Integers only: a float printed under a
// decimal-comma locale does not compile, so pass floats as kernel arguments.
using Defines = std::map<std::string, long long>;

struct Program {
    ProgramHandle handle;
    Device device;
    std::string origin;  // the file, for messages

    operator cl_program() const { return handle; }
};

// The kernel did not compile. what() includes the log.
class BuildError : public Error {
public:
    BuildError(cl_int code, const std::string& origin, const std::string& log)
        : Error(code, origin + " did not compile (" + error_name(code) + "):\n" + log) {}
};

Program build_program(const Runtime& runtime, const std::string& path, const Defines& defines = {},
                      const std::string& options = "");

// For source that is generated rather than read. `origin` names it in messages.
Program build_source(const Runtime& runtime, const std::string& source, const std::string& origin,
                     const Defines& defines = {}, const std::string& options = "");

// The compiled program in the driver's own format, and the way back. See lesson 07.
std::string program_binary(const Program& program);
Program build_binary(const Runtime& runtime, const std::string& binary, const std::string& origin);

std::string build_log(const Program& program);

}  // namespace clh
