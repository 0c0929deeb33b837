// Comparing, random inputs, statistics and text.
#include <algorithm>
#include <numeric>
#include <set>

#include "host/compare.hpp"
#include "host/error.hpp"
#include "host/half.hpp"
#include "host/random.hpp"
#include "host/statistics.hpp"
#include "host/text.hpp"
#include "support.hpp"

namespace {

using Floats = std::vector<float>;

TEST(Compare, CountsTheWrongElementsAndPlacesTheFirst) {
    const Floats expected = {0, 1, 2, 3, 4, 5};
    EXPECT_EQ(host::compare(Floats{0, 1, 2, 3.25F, 4, 5}, expected, 0.25), "");
    EXPECT_EQ(host::compare(Floats{0, 1, 2, 9, 4, 9}, expected, 0, {2, 3}),
              "2 of 6 elements are wrong; the first is [1, 0]: got 9, expected 3");
    EXPECT_HAS(host::compare(Floats{0}, expected), "1 elements instead of 6");
}

TEST(Compare, NoToleranceExcusesANanOrAnInfinity) {
    EXPECT_HAS(host::compare(Floats{NAN}, Floats{1}, HUGE_VAL), "got nan");
    EXPECT_HAS(host::compare(Floats{INFINITY}, Floats{1}, HUGE_VAL), "got inf");
    EXPECT_NE(host::compare(Floats{1}, Floats{NAN}, HUGE_VAL), "");
    EXPECT_EQ(host::compare(Floats{NAN, INFINITY}, Floats{NAN, INFINITY}), "");
}

TEST(Compare, PoisonIsWrongEvenWhereANanIsExpected) {
    EXPECT_HAS(host::compare(Floats{host::poison<float>()}, Floats{NAN}), "never written");
    EXPECT_HAS(host::compare(std::vector{host::poison<double>()}, Floats{1}), "never written");
}

TEST(Random, DependsOnTheSeedAndTheStreamAlone) {
    const Floats values = host::random_floats(9, 1, 0);
    EXPECT_EQ(values, host::random_floats(9, 1, 0));
    EXPECT_NE(values, host::random_floats(9, 2, 0));
    EXPECT_NE(values, host::random_floats(9, 1, 1));
    EXPECT_NE(values, host::random_floats(9, 1 + (std::uint64_t{1} << 32), 0));
}

TEST(Random, FillsItsWholeRange) {
    const Floats values = host::random_floats(10000, 1, 0);
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    EXPECT_TRUE(*least >= -1 && *least < -0.99) << *least;
    EXPECT_TRUE(*most < 1 && *most > 0.99) << *most;
    EXPECT_NEAR(std::accumulate(values.begin(), values.end(), 0.0) / 10000, 0, 0.03);
    const auto bytes = host::random_bytes(10000, 1, 0);
    EXPECT_EQ(std::set<int>(bytes.begin(), bytes.end()).size(), 256U);
}

TEST(Statistics, Median) {
    EXPECT_EQ(host::median({900, 1, 2}), 2);
    EXPECT_EQ(host::median({4, 1, 900, 2}), 3);
}

TEST(Half, DecodesEveryKindOfValue) {
    EXPECT_EQ(host::half_bits_to_double(0xC000), -2);
    EXPECT_EQ(host::half_bits_to_double(0x7BFF), 65504);
    EXPECT_EQ(host::half_bits_to_double(0x0001), 0x1p-24);
    EXPECT_EQ(host::half_bits_to_double(0x7C00), HUGE_VAL);
    EXPECT_TRUE(std::isnan(host::half_bits_to_double(0x7E00)));
}

TEST(Text, SizesArePositiveWholeNumbers) {
    EXPECT_EQ(host::parse_sizes("640x480", "--size", "WxH"), (std::vector<size_t>{640, 480}));
    for (const char* bad :
         {"", "0", "-4", "4x", "4.5", "1e3", "2147483648", "99999999999999999999"}) {
        EXPECT_REFUSED(host::InputError, host::parse_sizes(bad, "--size", "WxH"),
                       "--size takes WxH");
    }
}

TEST(Text, NumbersKeepTheirSignificantDigits) {
    EXPECT_EQ(host::number_text(0.012345), "0.0123");
    EXPECT_EQ(host::number_text(1234.56), "1235");
    EXPECT_EQ(host::number_text(-7), "-7");
    EXPECT_EQ(host::number_text(1.234e-7), "1.23e-07");
}

TEST(Text, OnlyANearMissGetsASuggestion) {
    EXPECT_EQ(host::unknown_choice("step", "flaot", {"double", "float"}),
              "Unknown step 'flaot'. Did you mean 'float'? Choose from: double, float.");
    EXPECT_EQ(host::suggestion("banana", {"double", "float"}), "");
}

}  // namespace
