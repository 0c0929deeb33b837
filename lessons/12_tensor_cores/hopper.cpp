#include "hopper.hpp"

namespace {

// To OpenCL a binary is opaque. NVIDIA's happens to be PTX, its portable assembly language.
std::string binary_of(const clh::Program& program) {
    size_t bytes = 0;
    CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof(bytes), &bytes, nullptr));
    std::string binary(bytes, '\0');
    char* start = binary.data();
    CL_CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(start), &start, nullptr));
    return binary;
}

void replace_all(std::string& ptx, const std::string& old_text, const std::string& new_text) {
    size_t place = ptx.find(old_text);
    if (place == std::string::npos) {
        throw clh::Unsupported("This driver's program binary is not PTX with '" + old_text + "'.");
    }
    for (; place != std::string::npos; place = ptx.find(old_text, place + new_text.size())) {
        ptx.replace(place, old_text.size(), new_text);
    }
}

}  // namespace

clh::Program rebuilt_for_hopper(const clh::Runtime& runtime, const clh::Program& program) {
    std::string ptx = binary_of(program);
    replace_all(ptx, ".target sm_90,", ".target sm_90a,");
    replace_all(ptx, "//HOPPER ", "");

    const size_t bytes = ptx.size();
    const auto* start = reinterpret_cast<const unsigned char*>(ptx.data());
    clh::Program result = program;
    result.handle = clh::ProgramHandle(CL_CREATE(clCreateProgramWithBinary, runtime.context, 1,
                                                 &runtime.device.id, &bytes, &start, nullptr));
    const cl_int status = clBuildProgram(result, 1, &runtime.device.id, "", nullptr, nullptr);
    if (status != CL_SUCCESS) throw clh::BuildError(status, result.origin, clh::build_log(result));
    return result;
}
