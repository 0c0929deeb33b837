// Every clGet...Info call follows one pattern: ask for the size, then for the value.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "cl_helper/error.hpp"

namespace clh {

template <class T>
inline constexpr bool is_list = false;
template <class T>
inline constexpr bool is_list<std::vector<T>> = true;

// The name of a call, and the line that asked for it.
struct Call {
    Call(const char* function, Where at = Where()) : name(function), where(at) {}
    const char* name;
    Where where;
};

// T is a plain value, a std::string or a std::vector. `keys` are the arguments before the size.
template <class T, class Function, class... Keys>
T query(Call call, Function function, Keys... keys) {
    T value{};
    if constexpr (std::is_same_v<T, std::string> || is_list<T>) {
        size_t bytes = 0;
        check(function(keys..., 0, nullptr, &bytes), call.name, call.where);
        value.resize(bytes / sizeof(typename T::value_type));
        if (bytes > 0)
            check(function(keys..., bytes, value.data(), nullptr), call.name, call.where);
        if constexpr (!is_list<T>) {
            while (!value.empty() && (value.back() == '\0' || value.back() == ' '))
                value.pop_back();
        }
    } else {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle, which is a pointer
        check(function(keys..., sizeof(T), &value, nullptr), call.name, call.where);
    }
    return value;
}

template <class T>
T platform_info(cl_platform_id platform, cl_platform_info name, Where where = Where()) {
    return query<T>({"clGetPlatformInfo", where}, clGetPlatformInfo, platform, name);
}

template <class T>
T device_info(cl_device_id device, cl_device_info name, Where where = Where()) {
    return query<T>({"clGetDeviceInfo", where}, clGetDeviceInfo, device, name);
}

template <class T>
T kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
              Where where = Where()) {
    return query<T>({"clGetKernelWorkGroupInfo", where}, clGetKernelWorkGroupInfo, kernel, device,
                    name);
}

}  // namespace clh
