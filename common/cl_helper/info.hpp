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

// T is a plain value, a std::string or a std::vector. `keys` are the arguments before the size.
template <class T, class Function, class... Keys>
T query(const char* call, Function function, Keys... keys) {
    T value{};
    if constexpr (std::is_same_v<T, std::string> || is_list<T>) {
        size_t bytes = 0;
        check(function(keys..., 0, nullptr, &bytes), call);
        value.resize(bytes / sizeof(typename T::value_type));
        if (bytes > 0) check(function(keys..., bytes, value.data(), nullptr), call);
        if constexpr (!is_list<T>) {
            while (!value.empty() && (value.back() == '\0' || value.back() == ' '))
                value.pop_back();
        }
    } else {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers, and are what is asked
        // for
        check(function(keys..., sizeof(T), &value, nullptr), call);
    }
    return value;
}

template <class T>
T platform_info(cl_platform_id platform, cl_platform_info name) {
    return query<T>("clGetPlatformInfo", clGetPlatformInfo, platform, name);
}

template <class T>
T device_info(cl_device_id device, cl_device_info name) {
    return query<T>("clGetDeviceInfo", clGetDeviceInfo, device, name);
}

template <class T>
T kernel_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name) {
    return query<T>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel, device, name);
}

}  // namespace clh
