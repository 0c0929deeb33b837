// Runs a program that may crash, hang or print without end, and survives it.
#pragma once

#include <string>
#include <vector>

namespace debugging {

struct ChildRun {
    bool started = false;
    std::string death;  // how it ended, if not by exiting: "crashed (Segmentation fault)"
    std::string output;
    std::string errors;
};

// command[0] is looked up on PATH. No shell is involved, so nothing needs quoting.
ChildRun run_child(const std::vector<std::string>& command, int limit_seconds);

}  // namespace debugging
