// The lines that --json prints. Each is one strict JSON object, without a newline.
#pragma once

#include "harness/lesson.hpp"

namespace harness {

std::string json_line(const Record& record);
std::string json_line(const Lesson& lesson, const Step& step);
std::string json_line(const clh::Device& device);

}  // namespace harness
