// Lesson 11's choice for a GPU, which needs no GPU to be tested.
#include <gtest/gtest.h>

#include "matmul/peak/plans.hpp"

namespace {

using matmul::Shape;

clh::Device large_gpu() {
    clh::Device device;
    device.compute_units = 132;
    device.local_bytes = size_t{48} * 1024;
    device.max_group_size = 1024;
    device.max_group_sides = {1024, 1024, 64};
    device.max_buffer_bytes = size_t{1} << 34;
    return device;
}

size_t tile_rows(const harness::Choice& choice) {
    return choice.local[1] * choice.parameters.at("ITEM_M");
}

TEST(Tiling, ALargeProductGetsTheLargestTileAndOneSum) {
    for (const int n : {4096, 4097, 8192}) {
        const harness::Choice choice = matmul::peak::gpu_choice(large_gpu(), {n, n, n});
        EXPECT_EQ(choice.step, "double_buffer");
        EXPECT_EQ(tile_rows(choice), 128U);
    }
}

TEST(Tiling, AThinProductGetsAThinTileAndSharesItsSums) {
    const harness::Choice choice = matmul::peak::gpu_choice(large_gpu(), {16, 4096, 4096});
    EXPECT_EQ(choice.step, "split_sum");
    EXPECT_EQ(tile_rows(choice), 16U);
}

TEST(Tiling, AMatrixTimesAVectorGetsNoTiles) {
    const matmul::Choice tall = matmul::choose(large_gpu(), {8192, 1, 8192});
    EXPECT_EQ(tall.method, matmul::Method::dot_products);
    EXPECT_EQ(tall.tiling.width, 1);  // so that a warp reads along a row of A
    EXPECT_EQ(matmul::choose(large_gpu(), {1, 8192, 8192}).method, matmul::Method::dot_products);
    // Too few rows to give every compute unit a group.
    EXPECT_NE(matmul::choose(large_gpu(), {64, 1, 100000}).method, matmul::Method::dot_products);
}

TEST(Tiling, OddRowsArePaddedOnlyWhereTheCopyPays) {
    const auto method = [](const Shape& shape) {
        return matmul::choose(large_gpu(), shape).method;
    };
    EXPECT_EQ(method({3001, 1777, 2503}), matmul::Method::unaligned);
    EXPECT_EQ(method({2047, 2047, 2047}), matmul::Method::unaligned);
    EXPECT_EQ(method({4097, 4097, 4097}), matmul::Method::double_buffer);
    EXPECT_EQ(method({3001, 1776, 2504}), matmul::Method::double_buffer);  // nothing to pad
}

TEST(Tiling, ALessonOfYourOwnIsSentOnlyToTheRowsThatThePeakLibraryHas) {
    EXPECT_EQ(matmul::peak::best_choice(large_gpu(), {3001, 1777, 2503}).step, "double_buffer");
    EXPECT_EQ(matmul::peak::best_choice(large_gpu(), {8192, 1, 8192}).step, "split_sum");
    EXPECT_EQ(matmul::peak::best_choice(large_gpu(), {1, 8192, 8192}).step, "split_sum");
}

TEST(Tiling, AColumnTooLongToPadIsReadAsItIs) {
    EXPECT_EQ(matmul::choose(large_gpu(), {1, 1, 70001}).method, matmul::Method::register_tile);
    EXPECT_EQ(matmul::choose(large_gpu(), {2, 2, 70001}).method, matmul::Method::split_sum);
}

TEST(Tiling, ADeviceWithSmallGroupsGetsATileThatFits) {
    clh::Device device = large_gpu();
    device.max_group_size = 32;
    const matmul::Choice choice = matmul::choose(device, {512, 512, 512});
    EXPECT_EQ(choice.method, matmul::Method::register_tile);
    EXPECT_EQ(choice.tiling.items(), 32);
}

TEST(Tiling, PartsAndPaddingTogetherStayWithinTheWorkspaceLimit) {
    int splits = 0;
    for (const int m : {1, 17, 300, 1025}) {
        for (const int n : {1, 3, 256, 2001}) {
            for (const int k : {1, 33, 1001, 4096, 100001}) {
                const Shape shape{m, n, k};
                const harness::Choice choice = matmul::peak::gpu_choice(large_gpu(), shape);
                if (choice.step != "split_sum") continue;
                ++splits;
                const size_t parts = choice.parameters.at("PARTS") * sizeof(float) * m * n;
                EXPECT_LE(parts + matmul::padding_bytes(shape), matmul::workspace_limit(shape))
                    << shape.text();
            }
        }
    }
    EXPECT_GT(splits, 10);
}

}  // namespace
