// Vector addition in nine stages, with nothing but the OpenCL C API and the standard library.
// This file is a whole program. README.md has the command that compiles it alone.
#define CL_TARGET_OPENCL_VERSION 120
#if defined(__APPLE__) && !__has_include(<CL/cl.h>)
#define CL_SILENCE_DEPRECATION
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

// OpenCL reports a failure only through a status code, so every call's code must be looked at.
void check(cl_int status, const std::string& call) {
    if (status == CL_SUCCESS) return;
    throw std::runtime_error(call + " failed with status " + std::to_string(status) +
                             ". The header CL/cl.h names the codes.");
}

std::string read_text(const std::string& path) {
    std::ifstream file(path);
    if (!file) throw std::invalid_argument("Cannot read the kernel file " + path + ".");
    return {std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>()};
}

// What the kernel compiler had to say.
std::string build_log(cl_program program, cl_device_id device) {
    size_t bytes = 0;
    check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &bytes),
          "clGetProgramBuildInfo");
    std::vector<char> log(bytes + 1);
    check(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, bytes, log.data(), nullptr),
          "clGetProgramBuildInfo");
    return log.data();
}

}  // namespace

std::vector<float> add_raw(cl_device_id device, const std::string& kernel_path, size_t group_size,
                           const std::vector<float>& a, const std::vector<float>& b) {
    // 1. Set up: a context for the device, and a queue that feeds it.
    cl_int status = CL_SUCCESS;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
    check(status, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "clCreateCommandQueue");

    // 2. Compile the source text for this device, and pick one kernel out of the program.
    const std::string source = read_text(kernel_path);
    const char* text = source.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &status);
    check(status, "clCreateProgramWithSource");
    status = clBuildProgram(program, 1, &device, "", nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        throw std::runtime_error(kernel_path + " did not compile:\n" + build_log(program, device));
    }
    check(status, "clBuildProgram");
    cl_kernel kernel = clCreateKernel(program, "vector_add", &status);
    check(status, "clCreateKernel");

    // 3. Create buffers: memory that the device can reach. Sizes are in bytes.
    const size_t bytes = a.size() * sizeof(float);
    cl_mem a_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
    check(status, "clCreateBuffer for a");
    cl_mem b_buffer = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &status);
    check(status, "clCreateBuffer for b");
    cl_mem c_buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &status);
    check(status, "clCreateBuffer for c");

    // 4. Write the inputs. CL_FALSE: do not wait for the copy, so a and b must not change yet.
    check(clEnqueueWriteBuffer(queue, a_buffer, CL_FALSE, 0, bytes, a.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer for a");
    check(clEnqueueWriteBuffer(queue, b_buffer, CL_FALSE, 0, bytes, b.data(), 0, nullptr, nullptr),
          "clEnqueueWriteBuffer for b");

    // 5. Set the arguments, each by its position, its size and its address.
    const auto n = static_cast<cl_int>(a.size());
    check(clSetKernelArg(kernel, 0, sizeof(cl_int), &n), "clSetKernelArg for n");
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &a_buffer), "clSetKernelArg for a");
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &b_buffer), "clSetKernelArg for b");
    check(clSetKernelArg(kernel, 3, sizeof(cl_mem), &c_buffer), "clSetKernelArg for c");

    // 6. Enqueue the kernel: one work-item for each element, rounded up to whole work-groups.
    const size_t global_size = (a.size() + group_size - 1) / group_size * group_size;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &group_size, 0, nullptr,
                                 nullptr),
          "clEnqueueNDRangeKernel");

    // 7. Read the result. This too only joins the queue, behind the kernel.
    std::vector<float> c(a.size());
    check(clEnqueueReadBuffer(queue, c_buffer, CL_FALSE, 0, bytes, c.data(), 0, nullptr, nullptr),
          "clEnqueueReadBuffer for c");

    // 8. Wait until the queue is empty. Only now does c hold the sums.
    check(clFinish(queue), "clFinish");

    // 9. Release everything that a clCreate... call returned.
    for (cl_mem buffer : {a_buffer, b_buffer, c_buffer}) {
        check(clReleaseMemObject(buffer), "clReleaseMemObject");
    }
    check(clReleaseKernel(kernel), "clReleaseKernel");
    check(clReleaseProgram(program), "clReleaseProgram");
    check(clReleaseCommandQueue(queue), "clReleaseCommandQueue");
    check(clReleaseContext(context), "clReleaseContext");
    return c;
}

#ifndef INSIDE_LESSON

// The first device of the first platform that has one.
cl_device_id first_device() {
    cl_uint count = 0;
    if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS) count = 0;
    std::vector<cl_platform_id> platforms(count);
    if (count > 0) check(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");
    for (cl_platform_id platform : platforms) {
        cl_device_id device = nullptr;
        if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr) == CL_SUCCESS) {
            return device;
        }
    }
    throw std::runtime_error("No OpenCL driver here offers a device. Lesson 01 explains why.");
}

int main(int argc, char** argv) {
    const std::string kernel_path = argc > 1 ? argv[1] : "../../kernels/basics/vector_add.cl";
    const std::vector<float> a = {1, 2, 3, 4, 5};
    const std::vector<float> b = {10, 20, 30, 40, 50};
    try {
        const std::vector<float> c = add_raw(first_device(), kernel_path, 4, a, b);
        bool right = true;
        for (size_t i = 0; i < c.size(); ++i) {
            std::cout << a[i] << " + " << b[i] << " = " << c[i] << "\n";
            right = right && c[i] == a[i] + b[i];
        }
        return right ? 0 : 1;
    } catch (const std::invalid_argument& error) {
        std::cerr << error.what() << " Give its path as the argument.\n";
        return 2;
    } catch (const std::exception& error) {
        std::cerr << error.what() << "\n";
        return 3;
    }
}

#endif
