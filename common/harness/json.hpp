// All of the harness's JSON, in one file because the library is slow to compile.
#pragma once

#include "harness/tuning.hpp"

namespace harness {

// The lines that --json prints. Each is one strict JSON object, without a newline.
std::string json_line(const Record& record);
std::string json_line(const Lesson& lesson, const Step& step);
std::string json_line(const clh::Device& device);

// The contents of a tuning file. Throws std::runtime_error if it is damaged or newer.
std::vector<Winner> parse_winners(const std::string& text);

}  // namespace harness
