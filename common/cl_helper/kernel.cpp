#include "cl_helper/kernel.hpp"

#include <algorithm>

namespace clh {
namespace {

// "float" for "float", "float4" and "float*". "" for typedefs, structs, images and half, of
// which nothing is known, so nothing is checked.
std::string scalar_of(const std::string& declared) {
    std::string base = declared.substr(0, declared.find_first_of("*0123456789"));
    if (base.rfind("unsigned ", 0) == 0) base = "u" + base.substr(9);
    for (const char* known :
         {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"}) {
        if (base == known) return base;
    }
    return "";
}

// Signed and unsigned integers of one size have the same bits, so either is accepted.
bool types_conflict(const std::string& declared, const std::string& given) {
    const std::string scalar = scalar_of(declared);
    if (scalar.empty() || given.empty()) return false;
    return scalar != given && "u" + scalar != given && scalar != "u" + given;
}

template <class T>
T argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name) {
    return query<T>("clGetKernelArgInfo", clGetKernelArgInfo, kernel, index, name);
}

}  // namespace

Kernel::Kernel(const Program& program, const std::string& name) : program_(program), name_(name) {
    cl_int status = CL_SUCCESS;
    handle_ = KernelHandle(clCreateKernel(program, name.c_str(), &status));
    if (status == CL_INVALID_KERNEL_NAME) {
        const auto names = query<std::string>("clGetProgramInfo", clGetProgramInfo,
                                              program.handle.get(), CL_PROGRAM_KERNEL_NAMES);
        throw Error(status, origin() + " has no kernel named '" + name + "' (" +
                                error_name(status) +
                                "). It has: " + (names.empty() ? "none" : names) + ".");
    }
    check(status, "clCreateKernel");

    parameters_->resize(
        query<cl_uint>("clGetKernelInfo", clGetKernelInfo, handle_.get(), CL_KERNEL_NUM_ARGS));
    try {
        for (cl_uint i = 0; i < parameters_->size(); ++i) {
            parameter(i).name = argument_info<std::string>(handle_, i, CL_KERNEL_ARG_NAME);
            parameter(i).type = argument_info<std::string>(handle_, i, CL_KERNEL_ARG_TYPE_NAME);
            parameter(i).space = argument_info<cl_kernel_arg_address_qualifier>(
                handle_, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
        }
    } catch (const Error& error) {
        // A program loaded from a binary may have no signatures. It still runs, unchecked.
        if (error.code() != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) throw;
    }
}

void Kernel::require_argument_count(size_t count) const {
    if (count == parameters_->size()) return;
    throw Error(CL_INVALID_KERNEL_ARGS, origin() + ": " + name_ + " takes " +
                                            std::to_string(parameters_->size()) +
                                            " arguments, but got " + std::to_string(count) + ".");
}

Kernel::Parameter& Kernel::parameter(cl_uint index) {
    if (index >= parameters_->size()) require_argument_count(size_t{index} + 1);
    return parameters_->at(index);
}

void Kernel::reject(cl_uint index, const std::string& given) const {
    const Parameter& declared = parameters_->at(index);
    const std::string space = declared.space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local " : "";
    throw Error(CL_INVALID_ARG_VALUE, origin() + ": argument " + std::to_string(index) + " of " +
                                          name_ + " is `" + space + declared.type + " " +
                                          declared.name + "`, but the host passed " + given + ".");
}

void Kernel::set(cl_uint index, size_t bytes, const void* value) {
    const cl_int status = clSetKernelArg(handle_, index, bytes, value);
    if (status == CL_SUCCESS) return;
    check(status, "clSetKernelArg for argument " + std::to_string(index) + " of " + name_);
}

void Kernel::set_value(cl_uint index, const void* value, size_t bytes, const std::string& type) {
    const Parameter& declared = parameter(index);
    const bool is_pointer = declared.type.find('*') != std::string::npos;
    if (is_pointer || types_conflict(declared.type, type)) {
        reject(index, type.empty() ? "a value" : "a value of type " + type);
    }
    set(index, bytes, value);
}

void Kernel::set_memory(cl_uint index, const Memory& memory, const std::string& element) {
    Parameter& declared = parameter(index);
    const bool takes_value =
        declared.space == CL_KERNEL_ARG_ADDRESS_PRIVATE && declared.type.rfind("image", 0) != 0;
    if (takes_value || declared.space == CL_KERNEL_ARG_ADDRESS_LOCAL ||
        types_conflict(declared.type, element)) {
        reject(index, element.empty() ? "a buffer" : "a buffer of " + element);
    }
    cl_mem raw = memory;
    if (raw != nullptr && declared.space == CL_KERNEL_ARG_ADDRESS_CONSTANT) {
        const auto bytes =
            query<size_t>("clGetMemObjectInfo", clGetMemObjectInfo, raw, CL_MEM_SIZE);
        require_constant_memory(device(), bytes, origin());
    }
    set(index, sizeof(cl_mem), &raw);
    declared.memory = memory;
}

void Kernel::set_local(cl_uint index, size_t bytes) {
    Parameter& declared = parameter(index);
    if (declared.space != 0 && declared.space != CL_KERNEL_ARG_ADDRESS_LOCAL) {
        reject(index, "local memory");
    }
    require_local_memory(device(), bytes, origin());
    set(index, bytes, nullptr);
    declared.local_bytes = bytes;
}

void Kernel::set_arg(cl_uint index, const Sampler& sampler) {
    parameter(index).sampler = sampler;
    cl_sampler raw = sampler;
    set(index, sizeof(cl_sampler), &raw);
}

size_t Kernel::max_group_size() const {
    return kernel_info<size_t>(handle_, device(), CL_KERNEL_WORK_GROUP_SIZE);
}

size_t Kernel::preferred_group_multiple() const {
    return kernel_info<size_t>(handle_, device(), CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
}

cl_ulong Kernel::local_bytes() const {
    // The driver's figure should include the arguments; the sum guards against one that does not.
    cl_ulong arguments = 0;
    for (const Parameter& each : *parameters_) arguments += each.local_bytes;
    return std::max(arguments, kernel_info<cl_ulong>(handle_, device(), CL_KERNEL_LOCAL_MEM_SIZE));
}

}  // namespace clh
