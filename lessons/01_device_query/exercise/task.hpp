#pragma once

#include <string>
#include <vector>

#include "cl_helper/device.hpp"

struct Needs {
    cl_ulong buffer_bytes;  // room for one buffer of this size
    size_t group_size;      // work-groups of this many items
    std::string extension;  // the extension of exactly this name
};

std::vector<cl_device_id> suitable_devices(const Needs& needs);
