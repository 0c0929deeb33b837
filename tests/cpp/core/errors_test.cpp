// Error messages and owning handles.
#include <set>

#include "support.hpp"

namespace {

std::string place(int line) {
    return "errors_test.cpp:" + std::to_string(line) + ": ";
}

cl_uint references(cl_mem memory) {
    return clh::query<cl_uint>("clGetMemObjectInfo", clGetMemObjectInfo, memory,
                               CL_MEM_REFERENCE_COUNT);
}

TEST(Errors, EveryCodeOfOpenCL3HasItsOwnNameAndACause) {
    std::set<std::string> names;
    for (cl_int code = 0; code >= -72; code = code == -19 ? -30 : code - 1) {
        EXPECT_EQ(clh::error_name(code).rfind("CL_", 0), 0U) << code;
        EXPECT_NE(clh::likely_cause(code), clh::likely_cause(-12345)) << code;
        names.insert(clh::error_name(code));
    }
    EXPECT_EQ(names.size(), 63U);
}

TEST(Errors, NamesAgreeWithTheHeader) {
    std::ifstream header(OPENCL_HEADER);
    if (!header) GTEST_SKIP() << "cl.h is not at " << OPENCL_HEADER;
    int compared = 0;
    for (std::string line; std::getline(header, line);) {
        std::istringstream words(line);
        std::string directive;
        std::string name;
        cl_int code = 0;
        if (!(words >> directive >> name >> code) || directive != "#define" || code >= 0) continue;
        if (name == "CL_BUILD_NONE") break;  // from here on, negative numbers are not errors
        EXPECT_EQ(clh::error_name(code), name);
        ++compared;
    }
    EXPECT_GE(compared, 58);
}

TEST(Errors, AMessageHasTheCallTheLineTheNameAndTheCause) {
    const int line = __LINE__ + 1;
    const auto fail = [] { CL_CHECK(clFinish(nullptr)); };
    const std::string message = support::message_of<clh::Error>(fail);
    EXPECT_HAS(message, place(line) + "clFinish failed with CL_INVALID_COMMAND_QUEUE (-36)");
    EXPECT_HAS(message, "Likely cause: the queue was released");
    EXPECT_REFUSED(clh::Error, clh::check(-4242, "f"), "an unknown error (-4242)");
}

TEST(Errors, CreatingCallsAreChecked) {
    const clh::Context& context = support::runtime().context;
    EXPECT_REFUSED(clh::Error, CL_CREATE(clCreateBuffer, context, CL_MEM_READ_WRITE, 0, nullptr),
                   "clCreateBuffer failed with CL_INVALID_BUFFER_SIZE");
}

TEST(Errors, HelpersBlameTheirCallersLine) {
    const clh::Runtime& runtime = support::runtime();
    const clh::Buffer<int> one(runtime, 1);
    const int first = __LINE__ + 2;
    const std::vector<std::function<void()>> mistakes = {
        [&] { clh::device_info<cl_uint>(runtime.device, 0xFFFF); },
        [&] { clh::elapsed_ms(clh::Event()); },
        [&] { clh::Buffer<int>(runtime, 0); },
        [&] { one.write(runtime.queue, std::vector<int>(2)); },
    };
    int line = first;
    for (const auto& mistake : mistakes) EXPECT_REFUSED(clh::Error, mistake(), place(line++));
}

TEST(Handle, HoldsExactlyOneReference) {
    const clh::Memory first = clh::Buffer<int>(support::runtime(), 1).memory();
    EXPECT_EQ(references(first), 1U);
    {
        clh::Memory copy = first;
        EXPECT_EQ(references(first), 2U);
        clh::Memory moved = std::move(copy);
        EXPECT_EQ(references(first), 2U);
        copy = moved;
        EXPECT_EQ(references(first), 3U);
        EXPECT_EQ(*moved.out(), nullptr);
        EXPECT_EQ(references(first), 2U);
    }
    EXPECT_EQ(references(first), 1U);
}

TEST(Handle, EveryCopyOfAKernelKeepsThePresentArgumentsAlive) {
    const clh::Buffer<int> buffer(support::runtime(), 1);
    const clh::Kernel kept = support::kernel_of("kernel void f(global int* x) {}");
    const cl_uint before = references(buffer);
    clh::Kernel(kept).set_args(buffer);
    EXPECT_GT(references(buffer), before);
}

}  // namespace
