// Exercise 01: return every device, of any platform, that meets all of `needs`.
#include "task.hpp"

std::vector<cl_device_id> suitable_devices(const Needs& needs) {
    std::vector<cl_device_id> suitable;
    // Your code goes here.
    return suitable;
}
