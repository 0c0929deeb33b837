// How C is shared among a CPU's cores, for machines that the tests do not run on.
#include "sgemm/cpu_blocks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

namespace {

constexpr matmul::Grain avx512{6, 64, 3};
constexpr matmul::Grain avx2{6, 16, 6};

// The time until the last core ends, over that of a perfect division. A block goes to the core
// that is free first, as in the kernel.
double imbalance(const matmul::Shape& shape, const std::vector<double>& speeds) {
    std::vector<double> ends(speeds.size());
    for (const matmul::Block& block : matmul::blocks_of_c(shape, avx512, speeds.size())) {
        const auto core = std::min_element(ends.begin(), ends.end());
        *core += (block.right - block.left) * (block.bottom - block.top) /
                 speeds[static_cast<size_t>(core - ends.begin())];
    }
    const double perfect = shape.m * shape.n / std::accumulate(speeds.begin(), speeds.end(), 0.0);
    return *std::max_element(ends.begin(), ends.end()) / perfect;
}

void expect_an_exact_cover(const matmul::Shape& shape, const matmul::Grain& grain, size_t cores) {
    SCOPED_TRACE(shape.text() + " on " + std::to_string(cores) + " cores");
    std::vector<int> times(shape.rows() * shape.columns());
    for (const auto [left, right, top, bottom] : matmul::blocks_of_c(shape, grain, cores)) {
        ASSERT_TRUE(0 <= left && left < right && right <= shape.n);
        ASSERT_TRUE(0 <= top && top < bottom && bottom <= shape.m);
        EXPECT_LE(right - left, grain.most_panels * grain.panel_columns);  // local memory's room
        EXPECT_TRUE(bottom % grain.strip_rows == 0 || bottom == shape.m);  // strips are never cut
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) ++times[y * shape.columns() + x];
        }
    }
    EXPECT_EQ(std::count(times.begin(), times.end(), 1), times.size());
}

TEST(CpuBlocks, EveryElementOfCIsInOneBlock) {
    for (const size_t cores : {1, 2, 7, 64}) {
        for (const int m : {1, 7, 577, 2501}) {
            for (const int n : {1, 65, 193, 700}) {
                expect_an_exact_cover({m, n, 1}, avx512, cores);
                expect_an_exact_cover({m, n, 1}, avx2, cores);
            }
        }
    }
}

TEST(CpuBlocks, EqualCoresEndTogether) {
    for (const size_t cores : {2, 4, 6, 16}) {
        EXPECT_LT(imbalance({2048, 2048, 1}, std::vector<double>(cores, 1)), 1.05) << cores;
    }
}

TEST(CpuBlocks, ASlowCoreGetsLessWork) {
    // Equal shares would take 1.5 times as long as a perfect division.
    EXPECT_LT(imbalance({2048, 2048, 1}, {2, 1}), 1.05);
    EXPECT_LT(imbalance({2048, 2048, 1}, {1, 2}), 1.05);
    EXPECT_LT(imbalance({4096, 4096, 1}, {2, 2, 2, 2, 1, 1, 1, 1}), 1.1);
}

TEST(CpuBlocks, ASmallShareIsNotCutUp) {
    EXPECT_EQ(matmul::blocks_of_c({1024, 192, 1}, avx512, 16).size(), 16U);
}

}  // namespace
