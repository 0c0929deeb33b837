// Walks over every device of every platform, and asks each three questions.
#include <sstream>

#include "task.hpp"

namespace {

std::vector<cl_device_id> every_device() {
    cl_uint platform_count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &platform_count);
    if (status == clh::no_platform) return {};  // a loader with no driver behind it
    CL_CHECK(status);
    std::vector<cl_platform_id> platforms(platform_count);
    CL_CHECK(clGetPlatformIDs(platform_count, platforms.data(), nullptr));

    std::vector<cl_device_id> all;
    for (cl_platform_id platform : platforms) {
        cl_uint count = 0;
        // An empty platform says nothing about the next one, so go on.
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS)
            continue;
        std::vector<cl_device_id> devices(count);
        CL_CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr));
        all.insert(all.end(), devices.begin(), devices.end());
    }
    return all;
}

template <class T>
T number(cl_device_id device, cl_device_info query) {
    T value = 0;
    CL_CHECK(clGetDeviceInfo(device, query, sizeof(value), &value, nullptr));
    return value;
}

bool has_extension(cl_device_id device, const std::string& wanted) {
    size_t bytes = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &bytes));
    std::vector<char> text(bytes);
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, bytes, text.data(), nullptr));

    // Whole words, because one extension's name can be the beginning of another's.
    std::istringstream names(text.data());
    for (std::string name; names >> name;) {
        if (name == wanted) return true;
    }
    return false;
}

}  // namespace

std::vector<cl_device_id> suitable_devices(const Needs& needs) {
    std::vector<cl_device_id> suitable;
    for (cl_device_id device : every_device()) {
        // One buffer has a limit of its own, often far below the size of global memory.
        if (number<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE) < needs.buffer_bytes) continue;
        if (number<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE) < needs.group_size) continue;
        if (has_extension(device, needs.extension)) suitable.push_back(device);
    }
    return suitable;
}
