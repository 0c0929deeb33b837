// Lesson 11's choice for a GPU, which needs no GPU to be tested.
#include "matmul/peak/tiling.hpp"

#include <gtest/gtest.h>

#include "matmul/allowance.hpp"
#include "matmul/peak/plans.hpp"

namespace {

using matmul::Shape;

clh::Device large_gpu() {
    clh::Device device;
    device.compute_units = 132;
    device.local_bytes = size_t{48} * 1024;
    device.max_group_size = 1024;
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

TEST(Tiling, PartsAndPaddingTogetherStayWithinTheAllowance) {
    int splits = 0;
    for (const int m : {1, 17, 300, 1025}) {
        for (const int n : {1, 3, 256, 2001}) {
            for (const int k : {1, 33, 1001, 4096, 100001}) {
                const Shape shape{m, n, k};
                const harness::Choice choice = matmul::peak::gpu_choice(large_gpu(), shape);
                if (choice.step != "split_sum") continue;
                ++splits;
                const size_t parts = choice.parameters.at("PARTS") * sizeof(float) * m * n;
                EXPECT_LE(parts + matmul::peak::padding_bytes(shape),
                          matmul::extra_bytes_allowed(shape))
                    << shape.text();
            }
        }
    }
    EXPECT_GT(splits, 10);
}

}  // namespace
