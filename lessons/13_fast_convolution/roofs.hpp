// The two limits that no convolution kernel can pass, measured on the device in the same run.
#pragma once

#include "convolution/convolution.hpp"

// Gives every record "copy_ms" and "arithmetic_ms": the time to copy the picture, and the time for
// lesson 03's multiplications and additions alone. The lesson then ends by placing each step.
void add_roofs(harness::Lesson& lesson);
