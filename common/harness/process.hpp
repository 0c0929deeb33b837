// What a process is started with, as UTF-8 on every system. Windows hands main() and getenv() text
// in a local code page, in which the letters of most languages become question marks.
#pragma once

#include <string>
#include <vector>

namespace harness {

// The arguments after the program's name.
std::vector<std::string> utf8_arguments(int argc, const char* const* argv);

// Empty if it is not set.
std::string environment_variable(const std::string& name);

}  // namespace harness
