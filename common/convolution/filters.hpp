// The filters that --filter knows by name.
#pragma once

#include <string>

#include "host/filter.hpp"

namespace convolution {

std::vector<std::string> filter_names();

// `choice` is a name ("box"), a name with a size ("box:5", "box:7x3") or a file.
// Throws host::InputError.
host::Filter choose_filter(const std::string& choice);

}  // namespace convolution
