#pragma once

#include <string>

namespace harness {

// The full path of a file that ships with the course, such as "kernels/matmul/float.cl".
// The course's root is $OPENCL_COURSE_ROOT if set, else found from where the executable lies, so
// the current folder does not matter.
std::string resource(const std::string& relative);

// Where results and caches go: $OPENCL_COURSE_OUTPUT, else output/ in the root. It may not exist.
// An installed copy is not the user's to write in, so it takes output/ in the current folder.
std::string output_folder();

// For lessons that start themselves as a child process.
std::string executable_path();

}  // namespace harness
