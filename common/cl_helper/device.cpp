#include "cl_helper/device.hpp"

#include <algorithm>
#include <cctype>

namespace clh {
namespace {

const char* const no_driver_advice =
    "OpenCL comes in two parts. The loader (libOpenCL) is what programs link to: it is here, but\n"
    "it only forwards calls. A driver does the work, and registers itself with the loader (on\n"
    "Linux, by a file in /etc/OpenCL/vendors).\n"
    "Install your GPU vendor's driver, or PoCL, which runs OpenCL on any CPU:\n"
    "    sudo apt install pocl-opencl-icd\n"
    "In the course's folder, `make setup` does that and `python3 course.py doctor` looks closer.";

std::string lower(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

std::vector<cl_device_id> device_ids(cl_platform_id platform) {
    cl_uint count = 0;
    CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count));
    if (count == 0) check(CL_DEVICE_NOT_FOUND, "clGetDeviceIDs");
    std::vector<cl_device_id> ids(count);
    CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr));
    return ids;
}

std::string listing(const std::vector<Device>& devices) {
    std::string text = " The devices are:";
    for (const Device& device : devices) {
        text += "\n  " + std::to_string(device.index) + "  " + device.name + " (" +
                device.type_name() + ", " + device.platform_name + ")";
    }
    return text;
}

bool matches(const Device& device, const std::string& choice) {
    if (choice == "gpu") return device.is_gpu();
    if (choice == "cpu") return device.is_cpu();
    if (choice.find_first_not_of("0123456789") == std::string::npos) {
        return choice == std::to_string(device.index);
    }
    return lower(device.name + "\n" + device.platform_name).find(choice) != std::string::npos;
}

}  // namespace

std::string Device::type_name() const {
    if (is_gpu()) return "gpu";
    return is_cpu() ? "cpu" : "other";
}

bool Device::has_extension(const std::string& extension) const {
    return (" " + extensions + " ").find(" " + extension + " ") != std::string::npos;
}

Device describe_device(cl_device_id id) {
    Device device;
    device.id = id;
    device.platform = device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM);
    device.name = device_info<std::string>(id, CL_DEVICE_NAME);
    device.platform_name = platform_info<std::string>(device.platform, CL_PLATFORM_NAME);
    device.driver = device_info<std::string>(id, CL_DRIVER_VERSION);
    device.extensions = device_info<std::string>(id, CL_DEVICE_EXTENSIONS);
    device.type = device_info<cl_device_type>(id, CL_DEVICE_TYPE);
    device.compute_units = device_info<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
    device.max_group_size = device_info<size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    device.max_group_sides = device_info<std::vector<size_t>>(id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
    device.global_bytes = device_info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    device.max_buffer_bytes = device_info<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    device.local_bytes = device_info<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE);
    device.constant_bytes = device_info<cl_ulong>(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    device.has_double = device.has_extension("cl_khr_fp64");
    return device;
}

cl_uint nvidia_generation(const Device& device) {
    constexpr cl_device_info compute_capability_major = 0x4000;  // from NVIDIA's extension
    if (!device.has_extension("cl_nv_device_attribute_query")) return 0;
    return device_info<cl_uint>(device, compute_capability_major);
}

std::vector<Platform> all_platforms() {
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &count);
    if (status != no_platform) check(status, "clGetPlatformIDs");
    if (status == no_platform || count == 0) return {};
    std::vector<cl_platform_id> ids(count);
    CL_CHECK(clGetPlatformIDs(count, ids.data(), nullptr));

    std::vector<Platform> platforms;
    int next_index = 0;
    for (cl_platform_id id : ids) {
        Platform& platform = platforms.emplace_back();
        platform.id = id;
        try {
            platform.name = platform_info<std::string>(id, CL_PLATFORM_NAME);
            for (cl_device_id device : device_ids(id)) {
                platform.devices.push_back(describe_device(device));
                platform.devices.back().index = next_index++;
            }
        } catch (const Error& error) {
            platform.problem = error_name(error.code());
        }
    }
    return platforms;
}

std::vector<Device> all_devices() {
    const std::vector<Platform> platforms = all_platforms();
    if (platforms.empty()) {
        throw Error(no_platform,
                    "No OpenCL driver was found (CL_PLATFORM_NOT_FOUND_KHR, -1001).\n" +
                        std::string(no_driver_advice));
    }
    std::vector<Device> devices;
    std::string problems;
    for (const Platform& platform : platforms) {
        devices.insert(devices.end(), platform.devices.begin(), platform.devices.end());
        problems += "  " + platform.name + ": " + platform.problem + "\n";
    }
    if (devices.empty()) {
        throw Error(CL_DEVICE_NOT_FOUND,
                    "No OpenCL driver here offers a device:\n" + problems + no_driver_advice);
    }
    return devices;
}

Device select_device(const std::string& choice) {
    return select_device(choice, all_devices());
}

Device select_device(const std::string& choice, const std::vector<Device>& devices) {
    const std::string wanted = choice.empty() ? "gpu" : lower(choice);
    const auto found = std::find_if(devices.begin(), devices.end(),
                                    [&](const Device& device) { return matches(device, wanted); });
    if (found != devices.end()) return *found;
    if (choice.empty() && !devices.empty()) return devices.front();
    if (wanted == "gpu" || wanted == "cpu") {
        throw Error(CL_DEVICE_NOT_FOUND, "There is no " + wanted + " device." + listing(devices));
    }
    throw std::invalid_argument("No device matches '" + choice + "'." + listing(devices));
}

}  // namespace clh
