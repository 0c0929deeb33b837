// A kernel whose arguments are checked against its signature. clSetKernelArg compares sizes at
// best, so it accepts an int for a float and the kernel computes rubbish.
#pragma once

#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "cl_helper/buffer.hpp"
#include "cl_helper/program.hpp"

namespace clh {

// The argument for a `local T*` parameter: room for `count` elements in each work-group.
template <class T>
struct Local {
    size_t count;
};

// The OpenCL C name of a host scalar type, or "" for vectors and structs.
template <class T>
std::string type_name() {
    if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? "float" : "double";
    } else if constexpr (std::is_integral_v<T>) {
        const char* const by_size[] = {"", "char", "short", "", "int", "", "", "", "long"};
        return (std::is_unsigned_v<T> ? "u" : "") + std::string(by_size[sizeof(T)]);
    } else {
        return "";
    }
}

// Copies of a Kernel share one cl_kernel, and so its arguments.
class Kernel {
public:
    Kernel(const Program& program, const std::string& name);

    // Sets every argument, in order. The kernel keeps its buffers alive, which OpenCL does not.
    template <class... Arguments>
    Kernel& set_args(const Arguments&... arguments) {
        require_argument_count(sizeof...(arguments));
        cl_uint index = 0;
        (set_arg(index++, arguments), ...);
        return *this;
    }

    template <class T>
    void set_arg(cl_uint index, const T& value) {
        static_assert(!std::is_pointer_v<T>,
                      "A kernel cannot follow a host pointer: pass a clh::Buffer or clh::Memory.");
        static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>,
                      "A kernel argument is a number, a vector, a plain struct or a clh::Buffer.");
        set_value(index, &value, sizeof(T), type_name<T>());
    }
    template <class T>
    void set_arg(cl_uint index, const Buffer<T>& buffer) {
        set_memory(index, buffer.memory(), type_name<T>());
    }
    template <class T>
    void set_arg(cl_uint index, const Local<T>& local) {
        set_local(index, bytes_of<T>(local.count));
    }
    void set_arg(cl_uint index, const Memory& memory) { set_memory(index, memory, ""); }
    void set_arg(cl_uint index, const Sampler& sampler);

    // The most items that a work-group of this kernel may have on this device.
    size_t max_group_size() const;
    size_t preferred_group_multiple() const;
    // Local memory per work-group: the kernel's own arrays and its Local arguments.
    cl_ulong local_bytes() const;

    const Device& device() const { return program_.device; }
    const std::string& origin() const { return program_.origin; }
    const std::string& name() const { return name_; }
    operator cl_kernel() const { return handle_; }

private:
    struct Parameter {
        std::string name;
        std::string type;  // "" if the driver does not tell
        cl_kernel_arg_address_qualifier space = 0;
        Memory memory;
        Sampler sampler;
        size_t local_bytes = 0;
    };

    void require_argument_count(size_t count) const;
    Parameter& parameter(cl_uint index);
    [[noreturn]] void reject(cl_uint index, const std::string& given) const;
    void set(cl_uint index, size_t bytes, const void* value);
    void set_value(cl_uint index, const void* value, size_t bytes, const std::string& type);
    void set_memory(cl_uint index, const Memory& memory, const std::string& element);
    void set_local(cl_uint index, size_t bytes);

    Program program_;
    std::string name_;
    KernelHandle handle_;
    // Shared like the cl_kernel, so that any copy keeps the present arguments alive.
    std::shared_ptr<std::vector<Parameter>> parameters_ =
        std::make_shared<std::vector<Parameter>>();
};

}  // namespace clh
