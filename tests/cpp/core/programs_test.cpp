// Reading and compiling kernels, and checking their arguments.
#include "cl_helper/source.hpp"
#include "support.hpp"

namespace {

std::string build_failure(const std::string& path) {
    return support::message_of<clh::BuildError>(
        [&] { clh::build_program(support::runtime(), path); });
}

TEST(Program, TheLogNamesTheRealFileAndLine) {
    const support::ScratchFolder folder;
    folder.write("parts/bad.cl", "// one\n// two\nint bad() { return in_the_include; }\n");
    const std::string log = build_failure(
        folder.write("main.cl", "\xEF\xBB\xBF// one\r\n#include \"parts/bad.cl\"\r\n\r\n"
                                "kernel void f() { after_the_include = 1; }"));
    EXPECT_HAS(log, "main.cl did not compile (CL_BUILD_PROGRAM_FAILURE)");
    EXPECT_HAS(log, "parts/bad.cl:3:");
    EXPECT_HAS(log, "main.cl:4:");
}

TEST(Program, ALogThatIgnoresLineDirectivesIsCorrected) {
    const std::string source = "x\n#line 7 \"a \\\"b.cl\"\nx\nx\n#line 2 \"main.cl\"\nx\n";
    EXPECT_EQ(clh::with_real_places("<kernel>:4:20: one\n<kernel>:6:1: two", source),
              "a \"b.cl:8:20: one\nmain.cl:2:1: two");
    EXPECT_EQ(clh::with_real_places("<kernel>:1:2: <kernel>:", source), "<kernel>:1:2: <kernel>:");
}

TEST(Program, AFileIsIncludedOnceEvenInACycle) {
    const support::ScratchFolder folder;
    folder.write("b.cl", "#include \"a.cl\"\nint marker;\n");
    const std::string text =
        clh::read_source(folder.write("a.cl", "#include \"b.cl\"\n#include \"./b.cl\"\n"));
    EXPECT_HAS(text, "marker");
    EXPECT_EQ(text.find("marker"), text.rfind("marker"));
}

TEST(Program, AMissingFileOrKernelIsNamed) {
    EXPECT_REFUSED(std::invalid_argument, clh::read_source("no/such.cl"), "no/such.cl");
    EXPECT_REFUSED(clh::Error, support::kernel_of("kernel void f(global int* x) {}", "g"),
                   "no kernel named 'g' (CL_INVALID_KERNEL_NAME). It has: f");
}

TEST(Program, ABinaryRunsLikeItsSource) {
    const clh::Runtime& runtime = support::runtime();
    const std::string binary = clh::program_binary(
        clh::build_source(runtime, "kernel void f(global int* x) { *x = 42; }", "test.cl"));
    const clh::Buffer<int> x(runtime, std::vector<int>{0});
    clh::Kernel kernel(clh::build_binary(runtime, binary, "test.cl"), "f");
    clh::launch(runtime.queue, kernel.set_args(x), {1});
    EXPECT_EQ(x.read(runtime.queue), std::vector<int>{42});
}

class Arguments : public testing::Test {
protected:
    const clh::Runtime& runtime = support::runtime();
    clh::Kernel kernel{clh::build_source(runtime, R"(
        kernel void f(int n, float scale, global float* out, constant float* table,
                      local float* spare) {
            spare[0] = table[n];
            out[0] = spare[0] * scale + OFFSET;
        })",
                                         "test.cl", {{"OFFSET", -7}}),
                       "f"};
    clh::Buffer<float> floats{runtime, 1};
};

TEST_F(Arguments, ReachTheKernel) {
    // The table is a temporary, which only the kernel keeps alive.
    kernel.set_args(1U, 2.5F, floats, clh::Buffer<float>(runtime, std::vector<float>{3, 4}),
                    clh::Local<float>{1});
    clh::launch(runtime.queue, kernel, {1});
    EXPECT_EQ(floats.read(runtime.queue), std::vector<float>{3});
}

TEST_F(Arguments, OfTheWrongTypeAreRefusedByName) {
    EXPECT_REFUSED(clh::Error, kernel.set_arg(1, 2),
                   "test.cl: argument 1 of f is `float scale`, but the host passed a value of "
                   "type int.");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(1, 2.0), "type double");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(0, cl_ulong{1}), "type ulong");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(0, floats), "`int n`");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(2, 1.0F), "`float* out`");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(2, clh::Buffer<int>(runtime, 1)), "buffer of int");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(2, clh::Local<float>{1}), "passed local memory");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(4, floats), "`local float* spare`");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(1, cl_float4{}), "CL_INVALID_ARG_SIZE");
}

TEST_F(Arguments, AreCounted) {
    EXPECT_REFUSED(clh::Error, kernel.set_args(1, 2.0F), "takes 5 arguments, but got 2");
    EXPECT_REFUSED(clh::Error, kernel.set_arg(5, 1), "takes 5 arguments, but got 6");
}

TEST_F(Arguments, BeyondTheDevicesMemoryAreRefusedBeforeTheDriverSeesThem) {
    const clh::Device& device = runtime.device;
    EXPECT_REFUSED(clh::Unsupported,
                   kernel.set_arg(4, clh::Local<float>{device.local_bytes / 4 + 1}),
                   "of local memory");
    EXPECT_REFUSED(clh::Unsupported, kernel.set_arg(4, clh::Local<float>{SIZE_MAX / 4 + 2}),
                   "of local memory");
    EXPECT_REFUSED(clh::Unsupported, clh::Buffer<float>(runtime, SIZE_MAX / 4 + 2), "one buffer");
    if (device.constant_bytes + 4 > device.max_buffer_bytes) return;  // it has no separate limit
    const clh::Buffer<float> table(runtime, device.constant_bytes / 4 + 1);
    EXPECT_REFUSED(clh::Unsupported, kernel.set_arg(3, table), "of constant memory");
}

}  // namespace
