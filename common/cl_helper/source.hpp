// Reads a kernel file into the text that the driver compiles.
#pragma once

#include <string>

namespace clh {

// A driver gets only a string, so its messages name a file of its own invention. This adds
// #line directives that bring back the real name and line. It also pastes in each
// #include "file" once, relative to the including file: -I breaks on paths with spaces, and a
// driver's cache may miss an edit to an included file.
// `path` is UTF-8. Throws std::invalid_argument if a file cannot be read.
std::string read_source(const std::string& path);

// NVIDIA's compiler ignores #line and writes "<kernel>:N:", where N counts the lines of `source`.
// This puts the file and line that the directives give in its place.
std::string with_real_places(const std::string& log, const std::string& source);

}  // namespace clh
