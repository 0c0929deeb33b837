#include "cl_helper/error.hpp"

namespace clh {
namespace {

struct Code {
    cl_int value;
    const char* name;
    const char* cause;
};

// Numbers rather than macros, because the 1.2 headers lack the newer names.
constexpr Code codes[] = {
    {0, "CL_SUCCESS", "nothing went wrong"},
    {-1, "CL_DEVICE_NOT_FOUND", "the platform has no device of that type"},
    {-2, "CL_DEVICE_NOT_AVAILABLE", "the device is switched off or held by another program"},
    {-3, "CL_COMPILER_NOT_AVAILABLE", "this driver cannot compile kernels from source"},
    {-4, "CL_MEM_OBJECT_ALLOCATION_FAILURE",
     "device memory is full; drivers often allocate at a buffer's first use"},
    {-5, "CL_OUT_OF_RESOURCES",
     "an earlier kernel went out of bounds, or this one needs too many registers or too much local "
     "memory"},
    {-6, "CL_OUT_OF_HOST_MEMORY", "the driver could not get host memory"},
    {-7, "CL_PROFILING_INFO_NOT_AVAILABLE",
     "the command has not finished, or its queue lacks CL_QUEUE_PROFILING_ENABLE"},
    {-8, "CL_MEM_COPY_OVERLAP", "the source and the destination of a copy overlap"},
    {-9, "CL_IMAGE_FORMAT_MISMATCH", "the two images have different formats"},
    {-10, "CL_IMAGE_FORMAT_NOT_SUPPORTED",
     "the format is not among those of clGetSupportedImageFormats"},
    {-11, "CL_BUILD_PROGRAM_FAILURE", "the kernel source has an error; read the build log"},
    {-12, "CL_MAP_FAILURE", "the region could not be mapped into host memory"},
    {-13, "CL_MISALIGNED_SUB_BUFFER_OFFSET",
     "the origin is no multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN (given in bits)"},
    {-14, "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
     "a command that this one waits for has failed"},
    {-15, "CL_COMPILE_PROGRAM_FAILURE", "the kernel source has an error; read the build log"},
    {-16, "CL_LINKER_NOT_AVAILABLE", "this driver cannot link programs"},
    {-17, "CL_LINK_PROGRAM_FAILURE", "a function is defined twice or not at all"},
    {-18, "CL_DEVICE_PARTITION_FAILED", "the device cannot be split that way"},
    {-19, "CL_KERNEL_ARG_INFO_NOT_AVAILABLE",
     "the program was not built from source with -cl-kernel-arg-info"},
    {-30, "CL_INVALID_VALUE", "a size, offset, flag or pointer is out of range; sizes count bytes"},
    {-31, "CL_INVALID_DEVICE_TYPE", "the type is not one of the CL_DEVICE_TYPE values"},
    {-32, "CL_INVALID_PLATFORM", "the platform is not one from clGetPlatformIDs"},
    {-33, "CL_INVALID_DEVICE", "the device does not belong to this context or program"},
    {-34, "CL_INVALID_CONTEXT", "objects from different contexts were mixed"},
    {-35, "CL_INVALID_QUEUE_PROPERTIES", "the device does not offer that kind of queue"},
    {-36, "CL_INVALID_COMMAND_QUEUE", "the queue was released, or an earlier kernel crashed it"},
    {-37, "CL_INVALID_HOST_PTR",
     "a host pointer needs CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, and they need one"},
    {-38, "CL_INVALID_MEM_OBJECT",
     "the buffer is null or released, or a host pointer was passed in its place"},
    {-39, "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR",
     "the channel order and the channel type do not go together"},
    {-40, "CL_INVALID_IMAGE_SIZE", "the image is larger than the device allows"},
    {-41, "CL_INVALID_SAMPLER", "the sampler is null or released"},
    {-42, "CL_INVALID_BINARY", "the binary is for another device or driver"},
    {-43, "CL_INVALID_BUILD_OPTIONS",
     "an option is misspelt, or a path in the options has a space"},
    {-44, "CL_INVALID_PROGRAM", "the program is null or released"},
    {-45, "CL_INVALID_PROGRAM_EXECUTABLE", "the program was not built for this device"},
    {-46, "CL_INVALID_KERNEL_NAME", "the program has no function of that name marked `kernel`"},
    {-47, "CL_INVALID_KERNEL_DEFINITION", "the kernel's signature differs between devices"},
    {-48, "CL_INVALID_KERNEL", "the kernel is null or released"},
    {-49, "CL_INVALID_ARG_INDEX", "the kernel has fewer arguments; they count from 0"},
    {-50, "CL_INVALID_ARG_VALUE",
     "a local argument takes a null pointer, and a scalar the address of its value"},
    {-51, "CL_INVALID_ARG_SIZE", "the host type differs from the kernel's, such as size_t for int"},
    {-52, "CL_INVALID_KERNEL_ARGS", "an argument was never set"},
    {-53, "CL_INVALID_WORK_DIMENSION", "a range has 1, 2 or 3 dimensions"},
    {-54, "CL_INVALID_WORK_GROUP_SIZE",
     "the group is too large for this kernel, or does not divide the global size"},
    {-55, "CL_INVALID_WORK_ITEM_SIZE",
     "one side of the group exceeds CL_DEVICE_MAX_WORK_ITEM_SIZES"},
    {-56, "CL_INVALID_GLOBAL_OFFSET", "the offset plus the global size overflows"},
    {-57, "CL_INVALID_EVENT_WAIT_LIST",
     "the list and its length disagree, or an event in it was released"},
    {-58, "CL_INVALID_EVENT", "the event is null or released"},
    {-59, "CL_INVALID_OPERATION", "the device lacks this feature, or the object's flags forbid it"},
    {-60, "CL_INVALID_GL_OBJECT", "the OpenGL object does not exist or has no storage"},
    {-61, "CL_INVALID_BUFFER_SIZE", "the size is 0 or above CL_DEVICE_MAX_MEM_ALLOC_SIZE"},
    {-62, "CL_INVALID_MIP_LEVEL", "the texture has no such mipmap level"},
    {-63, "CL_INVALID_GLOBAL_WORK_SIZE", "a global size is 0 or too large for the device"},
    {-64, "CL_INVALID_PROPERTY",
     "a property is unknown or repeated, or the list does not end in 0"},
    {-65, "CL_INVALID_IMAGE_DESCRIPTOR",
     "a field of cl_image_desc is wrong; unused ones must be 0"},
    {-66, "CL_INVALID_COMPILER_OPTIONS", "a compiler option is misspelt"},
    {-67, "CL_INVALID_LINKER_OPTIONS", "a linker option is misspelt"},
    {-68, "CL_INVALID_DEVICE_PARTITION_COUNT",
     "more sub-devices or compute units were asked for than exist"},
    {-69, "CL_INVALID_PIPE_SIZE", "the pipe's packet size or count is 0 or too large"},
    {-70, "CL_INVALID_DEVICE_QUEUE", "the argument is not an on-device queue"},
    {-71, "CL_INVALID_SPEC_ID", "the module has no such specialisation constant"},
    {-72, "CL_MAX_SIZE_RESTRICTION_EXCEEDED",
     "an argument is larger than the kernel declares it may be"},
    {-1000, "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR",
     "the OpenGL context cannot be shared with this device"},
    {-1001, "CL_PLATFORM_NOT_FOUND_KHR", "the OpenCL loader is installed, but no driver is"},
    {-9999, "NVIDIA's illegal access", "a kernel read or wrote out of bounds"},
};

Code look_up(cl_int value) {
    for (const Code& code : codes) {
        if (code.value == value) return code;
    }
    return {value, "an unknown error", "the code is a vendor's own; see the driver's manual"};
}

}  // namespace

std::string error_name(cl_int code) {
    return look_up(code).name;
}

std::string likely_cause(cl_int code) {
    return look_up(code).cause;
}

void check(cl_int status, const std::string& call, Where where) {
    if (status == CL_SUCCESS) return;
    const std::string function = call.substr(0, call.find('('));
    throw Error(status, std::string(where.file) + ":" + std::to_string(where.line) + ": " +
                            function + " failed with " + error_name(status) + " (" +
                            std::to_string(status) + ").\nLikely cause: " + likely_cause(status) +
                            ".");
}

}  // namespace clh
