#pragma once

#include "portable/backend.hpp"

// `source` and `target` have the same description, and are on the back end's device.
void sharpen(portable::Backend& backend, const portable::Image& source,
             const portable::Image& target, int radius, float amount, float threshold);
