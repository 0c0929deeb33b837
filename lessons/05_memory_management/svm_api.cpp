#include "svm_api.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace {

// The 1.2 headers lack these: CL_DEVICE_SVM_CAPABILITIES, and two of the bits in its answer.
constexpr cl_device_info svm_capabilities = 0x1053;
constexpr cl_bitfield coarse_grain_buffer = 1;
constexpr cl_bitfield fine_grain_buffer = 2;

template <class Function>
void look_up(Function& function, const std::string& name) {
#ifdef _WIN32
    const auto address =
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA("OpenCL.dll"), name.c_str()));
#else
    void* const address = dlsym(RTLD_DEFAULT, name.c_str());
#endif
    if (address == nullptr) {
        throw clh::Unsupported("SVM needs " + name + ", which this OpenCL loader lacks.\n" +
                               "The device has SVM: install a loader for OpenCL 2.0 or later.");
    }
    function = reinterpret_cast<Function>(address);
}

}  // namespace

SvmApi::SvmApi(const clh::Device& device) {
    const auto version = clh::device_info<std::string>(device, CL_DEVICE_VERSION);
    if (version.rfind("OpenCL 1.", 0) == 0) {
        throw clh::Unsupported("SVM needs OpenCL 2.0 or later; this device has " + version + ".");
    }
    const auto capabilities = clh::device_info<cl_bitfield>(device, svm_capabilities);
    if ((capabilities & coarse_grain_buffer) == 0) {
        throw clh::Unsupported("SVM is optional in OpenCL 3.0, and this device does not have it.");
    }
    fine_grained = (capabilities & fine_grain_buffer) != 0;

    look_up(clSVMAlloc, "clSVMAlloc");
    look_up(clSVMFree, "clSVMFree");
    look_up(clSetKernelArgSVMPointer, "clSetKernelArgSVMPointer");
    look_up(clEnqueueSVMMap, "clEnqueueSVMMap");
    look_up(clEnqueueSVMUnmap, "clEnqueueSVMUnmap");
}
