// Finds the machine's OpenCL devices and picks one.
#pragma once

#include <string>
#include <vector>

#include "cl_helper/info.hpp"

namespace clh {

// A device with the properties that launches depend on. For any other, use device_info.
struct Device {
    cl_device_id id = nullptr;
    cl_platform_id platform = nullptr;
    int index = -1;  // its place in all_devices(), which --device takes
    std::string name;
    std::string platform_name;
    std::string driver;
    std::string extensions;
    cl_device_type type = 0;
    size_t compute_units = 0;
    size_t max_group_size = 0;
    std::vector<size_t> max_group_sides;
    cl_ulong global_bytes = 0;
    cl_ulong max_buffer_bytes = 0;
    cl_ulong local_bytes = 0;
    cl_ulong constant_bytes = 0;
    bool has_double = false;

    bool is_gpu() const { return (type & CL_DEVICE_TYPE_GPU) != 0; }
    bool is_cpu() const { return (type & CL_DEVICE_TYPE_CPU) != 0; }
    std::string type_name() const;  // "gpu", "cpu" or "other"
    bool has_extension(const std::string& extension) const;
    operator cl_device_id() const { return id; }
};

struct Platform {
    cl_platform_id id = nullptr;
    std::string name;
    std::vector<Device> devices;
    std::string problem;  // why `devices` is empty, if it is
};

Device describe_device(cl_device_id id);

// The major compute capability of an NVIDIA GPU, and 0 for any other device.
cl_uint nvidia_generation(const Device& device);

// Empty without a driver. A platform that is broken or has no device does not hide the others.
std::vector<Platform> all_platforms();

// Throws Error, with advice, if there is no device at all.
std::vector<Device> all_devices();

// `choice` is an index, "cpu", "gpu" or part of a name; "" prefers a GPU.
// Throws Error if that kind of device is absent, std::invalid_argument for a wrong index or name.
Device select_device(const std::string& choice = "");
Device select_device(const std::string& choice, const std::vector<Device>& devices);

}  // namespace clh
