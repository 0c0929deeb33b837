// Choosing a device and checking its limits, on devices made up for the purpose.
#include "support.hpp"

namespace {

clh::Device made_up(int index, const std::string& name, cl_device_type type) {
    clh::Device device;
    device.index = index;
    device.name = name;
    device.platform_name = "Platform of " + name.substr(0, 3);
    device.type = type;
    device.max_group_size = 1024;
    device.max_group_sides = {1024, 1024, 64};
    device.global_bytes = 4 << 20;
    device.max_buffer_bytes = 1 << 20;
    device.local_bytes = 48 << 10;
    device.constant_bytes = 64 << 10;
    return device;
}

const clh::Device cpu = made_up(0, "Ryzen 1", CL_DEVICE_TYPE_CPU);
const clh::Device gpu = made_up(1, "GeForce 3060", CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT);

TEST(SelectDevice, PrefersAGpuAndFallsBackOnAnything) {
    EXPECT_EQ(clh::select_device("", {cpu, gpu}).index, 1);
    EXPECT_EQ(clh::select_device("", {cpu}).index, 0);
}

TEST(SelectDevice, ByIndexKindOrPartOfAName) {
    for (const char* choice : {"0", "cpu", "CPU", "ryzen", "of ryz"}) {
        EXPECT_EQ(clh::select_device(choice, {gpu, cpu}).index, 0) << choice;
    }
    EXPECT_EQ(clh::select_device("1", {cpu, gpu}).name, gpu.name);  // not "Ryzen 1"
}

TEST(SelectDevice, ARefusalListsTheDevices) {
    EXPECT_REFUSED(clh::Error, clh::select_device("gpu", {cpu}), "0  Ryzen 1 (cpu");
    EXPECT_REFUSED(std::invalid_argument, clh::select_device("7", {cpu, gpu}), "1  GeForce");
    EXPECT_REFUSED(std::invalid_argument, clh::select_device("arc", {cpu}), "matches 'arc'");
}

TEST(Device, AnExtensionMatchesAsAWholeWord) {
    clh::Device device;
    device.extensions = "cl_khr_fp64 cl_khr_subgroups_extra";
    EXPECT_TRUE(device.has_extension("cl_khr_fp64"));
    EXPECT_FALSE(device.has_extension("cl_khr_subgroups"));
}

TEST(Limits, MemoryIsAllowedUpToTheLimitAndRefusedWithBothNumbers) {
    using Require = void (*)(const clh::Device&, cl_ulong, const std::string&);
    const std::vector<std::pair<Require, cl_ulong>> limits = {
        {clh::require_buffer, gpu.max_buffer_bytes},
        {clh::require_global_memory, gpu.global_bytes},
        {clh::require_local_memory, gpu.local_bytes},
        {clh::require_constant_memory, gpu.constant_bytes},
    };
    for (const auto& limit : limits) {
        limit.first(gpu, limit.second, "x.cl");
        const std::string message = support::message_of<clh::Unsupported>(
            [&] { limit.first(gpu, limit.second + 1, "x.cl"); });
        EXPECT_HAS(message, "x.cl: needs " + clh::bytes_text(limit.second + 1));
        EXPECT_HAS(message, "allows " + clh::bytes_text(limit.second));
    }
    EXPECT_EQ(clh::bytes_text(49152), "48 KiB (49152 bytes)");
    EXPECT_EQ(clh::bytes_text(100), "100 bytes");
    EXPECT_REFUSED(clh::Unsupported, clh::require_double(gpu, "x.cl"), "cl_khr_fp64");
}

TEST(Limits, AGroupIsRefusedWithAShapeThatFits) {
    const auto refusal = [](const clh::Range& group, size_t max_items) {
        return support::message_of<clh::Unsupported>(
            [&] { clh::require_group(gpu, group, max_items, "x.cl"); });
    };
    EXPECT_EQ(refusal({64, 32}, 1024),
              "x.cl: work-group 64x32 has 2048 items; this device allows 1024 for this kernel.\n"
              "Try --local 32,32.");
    EXPECT_HAS(refusal({32, 32}, 1024), "nothing was thrown");
    EXPECT_HAS(refusal({16, 16}, 1), "Try --local 1,1.");
    EXPECT_HAS(refusal({1, 1, 128}, 1024), "128 items along dimension 2; this device allows 64");
    EXPECT_HAS(refusal({0, 4}, 1024), "no items");
    EXPECT_HAS(refusal({1U << 31, 1U << 31, 4}, 1024), "allows 1024 for this kernel");
}

TEST(Range, MissingSidesAreOne) {
    const clh::Range range{5, 3};
    EXPECT_EQ(range.items(), 15U);
    EXPECT_EQ(range.text(), "5x3");
    EXPECT_TRUE(range == clh::Range({5, 3, 1}));
    EXPECT_EQ(clh::Range().data(), nullptr);
    EXPECT_THROW(clh::Range({1, 2, 3, 4}), std::invalid_argument);
}

}  // namespace
