// Launching, timing and sweeping.
#include <cmath>
#include <cstring>

#include "support.hpp"

namespace {

class Launching : public testing::Test {
protected:
    Launching() { kernel.set_args(sizes); }

    const clh::Runtime& runtime = support::runtime();
    const clh::Buffer<int> sizes{runtime, 2};
    clh::Kernel kernel = support::kernel_of(R"(
        kernel void f(global int* sizes) {
            if (get_global_id(0) + get_global_id(1) > 0) return;
            sizes[0] = get_global_size(0);
            sizes[1] = get_global_size(1);
        })");
};

TEST_F(Launching, RoundsTheRangeUpToWholeGroups) {
    clh::launch(runtime.queue, kernel, {5, 4}, {4, 2});
    EXPECT_EQ(sizes.read(runtime.queue), (std::vector<int>{8, 4}));
    clh::launch(runtime.queue, kernel, {5, 4});
    EXPECT_EQ(sizes.read(runtime.queue), (std::vector<int>{5, 4}));
}

TEST_F(Launching, RefusesAGroupBeyondTheKernelsLimit) {
    const size_t most = kernel.max_group_size();
    EXPECT_REFUSED(clh::GroupTooLarge, clh::Launch(kernel, {8, 8}, {most, 2}),
                   "allows " + std::to_string(most) + " for this kernel");
    EXPECT_REFUSED(clh::Unsupported, clh::Launch(kernel, {8}, {2, 2}), "more dimensions");
}

TEST_F(Launching, RefusesAnyShapeButTheCompiledOne) {
    clh::Kernel fixed = support::kernel_of(
        "__attribute__((reqd_work_group_size(2, 1, 1))) kernel void f(global int* x) {}");
    fixed.set_args(sizes);
    EXPECT_EQ(clh::Launch(fixed, {3}, {2}).global()[0], 4U);
    EXPECT_REFUSED(clh::Unsupported, clh::Launch(fixed, {8}, {4}), "work-groups of 2x1x1");
    EXPECT_REFUSED(clh::Unsupported, clh::Launch(fixed, {8}), "work-groups of 2x1x1");
}

// PoCL aborts the process if either of these reaches it.
TEST_F(Launching, RefusesLocalMemoryThatFitsOnlyPieceByPiece) {
    clh::Kernel two = support::kernel_of("kernel void f(local char* a, local char* b) {}");
    const clh::Local<char> most{runtime.device.local_bytes * 3 / 4};
    two.set_args(most, most);
    EXPECT_REFUSED(clh::Unsupported, clh::Launch(two, {1}, {1}), "of local memory");
}

TEST_F(Launching, RefusesALocalArrayThatIsTooLarge) {
    const std::string source = "kernel void f(global int* x) { local int tile[" +
                               std::to_string(runtime.device.local_bytes / 2) +
                               "]; tile[x[0]] = 1; barrier(CLK_LOCAL_MEM_FENCE); "
                               "x[0] = tile[x[1]]; }";
    EXPECT_REFUSED(clh::Unsupported,
                   clh::Launch(support::kernel_of(source).set_args(sizes), {1}, {1}),
                   "local memory");
}

TEST_F(Launching, TheTimeOfSeveralPassesSpansThemAll) {
    const clh::Launch pass(kernel, {5, 4});
    const clh::Event first = pass.enqueue(runtime.queue);
    const clh::Event last = pass.enqueue(runtime.queue, {first});
    const cl_ulong span = clh::timestamp(last, CL_PROFILING_COMMAND_END) -
                          clh::timestamp(first, CL_PROFILING_COMMAND_START);
    EXPECT_DOUBLE_EQ(clh::elapsed_ms({last, first}), static_cast<double>(span) / 1e6);
    EXPECT_EQ(clh::elapsed_ms(clh::Events()), 0);
}

TEST_F(Launching, ASweepMarksWhatCannotRunAndGoesOn) {
    const std::vector<clh::Range> shapes = {
        {0, 1, 1}, {1U << 30, 1, 1}, {~0U, ~0U, ~0U}, {1, 1, 2}, {4, 2, 1}};
    const auto times = clh::sweep_local_sizes(runtime.queue, kernel, {5, 4}, shapes, 2);
    ASSERT_EQ(times.size(), shapes.size());
    for (size_t i = 0; i < 4; ++i) {
        EXPECT_TRUE(std::isnan(times[i].mean_ms) && std::isnan(times[i].deviation_ms)) << i;
        EXPECT_HAS(times[i].reason, "work-group " + shapes[i].text());
    }
    EXPECT_GE(times[4].mean_ms, 0);
    EXPECT_EQ(times[4].reason, "");
}

TEST(Sweep, GivesTheMeanAndTheDeviation) {
    const auto times = clh::sweep_local_sizes(
        {{1}}, [](const clh::Range&) { return std::vector<double>{2, 4, 4, 4, 5, 5, 7, 9}; });
    EXPECT_DOUBLE_EQ(times.at(0).mean_ms, 5);
    EXPECT_DOUBLE_EQ(times.at(0).deviation_ms, 2);
}

TEST(Sweep, ForgivesTheDriverOnlyWhatAShapeCanCause) {
    const auto sweep = [](cl_int code) {
        return clh::sweep_local_sizes({{1}}, [&](const clh::Range&) -> std::vector<double> {
            throw clh::Error(code, "refused");
        });
    };
    EXPECT_EQ(sweep(CL_OUT_OF_RESOURCES).at(0).reason, "refused");
    EXPECT_THROW(sweep(CL_INVALID_KERNEL_ARGS), clh::Error);
}

TEST(Sweep, RefusesAFileOfPartShapes) {
    EXPECT_REFUSED(std::invalid_argument, clh::decode_local_shapes(std::string(13, '\1')),
                   "has 13 bytes");
    EXPECT_THROW(clh::decode_local_shapes(""), std::invalid_argument);
}

}  // namespace
