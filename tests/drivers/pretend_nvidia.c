// Preloaded into a lesson, this gives every device the compute capability in PRETEND_CAPABILITY,
// such as 72 for 7.2. The host code of steps for NVIDIA GPUs can then be tested on a CPU.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { success = 0, extensions = 0x1030, capability_major = 0x4000, capability_minor = 0x4001 };

typedef int Query(void* device, unsigned name, size_t room, void* value, size_t* size);

static int answer(const void* bytes, size_t count, size_t room, void* value, size_t* size) {
    if (size) *size = count;
    if (value && room >= count) memcpy(value, bytes, count);
    return success;
}

int clGetDeviceInfo(void* device, unsigned name, size_t room, void* value, size_t* size) {
    if (name == extensions) {
        const char text[] = "cl_nv_device_attribute_query";
        return answer(text, sizeof(text), room, value, size);
    }
    if (name == capability_major || name == capability_minor) {
        const unsigned capability = (unsigned)atoi(getenv("PRETEND_CAPABILITY"));
        const unsigned digit = name == capability_major ? capability / 10 : capability % 10;
        return answer(&digit, sizeof(digit), room, value, size);
    }
    return ((Query*)dlsym(RTLD_NEXT, "clGetDeviceInfo"))(device, name, room, value, size);
}

// Lesson 12 edits a program's PTX and loads it again. Here that gives back the program itself.
enum { binary_sizes = 0x1165, binaries = 0x1166 };
static const char ptx[] = ".target sm_90, //HOPPER ";
static void* last_program;
static int is_reloaded;

int clGetProgramInfo(void* program, unsigned name, size_t room, void* value, size_t* size) {
    const size_t length = sizeof(ptx);
    if (name == binary_sizes) return answer(&length, sizeof(length), room, value, size);
    if (name == binaries) {
        last_program = program;
        return answer(ptx, length, length, *(void**)value, NULL);
    }
    return ((Query*)dlsym(RTLD_NEXT, "clGetProgramInfo"))(program, name, room, value, size);
}

void* clCreateProgramWithBinary(void* context, unsigned count, void* devices, void* lengths,
                                void* bytes, int* statuses, int* status) {
    *status = ((int (*)(void*))dlsym(RTLD_NEXT, "clRetainProgram"))(last_program);
    is_reloaded = 1;
    return last_program;
}

// Building that program again would lose its macros.
int clBuildProgram(void* program, unsigned count, void* devices, const char* options, void* notify,
                   void* data) {
    typedef int Build(void*, unsigned, void*, const char*, void*, void*);
    const int is_built = is_reloaded;
    is_reloaded = 0;
    if (is_built) return 0;
    return ((Build*)dlsym(RTLD_NEXT, "clBuildProgram"))(program, count, devices, options, notify,
                                                        data);
}
