// The matmul lessons' judge must accept honest rounding and nothing else.
#include "matmul/judge.hpp"

#include "host/compare.hpp"
#include "support.hpp"

namespace {

template <class T>
std::vector<T> product_in(const matmul::Problem& problem, size_t terms_left_out = 0) {
    const size_t n = problem.shape().columns();
    const size_t k = problem.shape().depth();
    std::vector<T> c(problem.shape().rows() * n);
    for (size_t at = 0; at < c.size(); ++at) {
        for (size_t i = 0; i + terms_left_out < k; ++i) {
            c[at] += static_cast<T>(problem.a()[at / n * k + i]) * problem.b()[i * n + at % n];
        }
    }
    return c;
}

// The parameter is the limit on the work: the second compares only rows 0, 21 and 40 in full.
class Judging : public testing::TestWithParam<double> {
protected:
    std::string failure(const std::vector<float>& result) const {
        return judge.check(result, matmul::float32).failure;
    }

    const matmul::Problem problem{{41, 29, 301}, 1};
    const matmul::Judge judge{problem, GetParam()};
    const std::vector<float> c = product_in<float>(problem);
};

TEST_P(Judging, AcceptsFloatAndDoubleArithmetic) {
    EXPECT_EQ(failure(c), "");
    EXPECT_EQ(judge.check(product_in<double>(problem), matmul::float64).failure, "");
}

TEST_P(Judging, RejectsFloatArithmeticPassedOffAsDouble) {
    EXPECT_NE(judge.check(std::vector<double>(c.begin(), c.end()), matmul::float64).failure, "");
}

TEST_P(Judging, RejectsASumThatLacksItsLastTerm) {
    EXPECT_HAS(failure(product_in<float>(problem, 1)), "the first is [0, 0]");
}

TEST_P(Judging, RejectsOperandsNarrowedToElevenBits) {
    std::vector<float> a = problem.a();
    for (float& value : a) value = std::round(value * 2048) / 2048;
    EXPECT_NE(failure(product_in<float>({problem.shape(), a, problem.b()})), "");
}

TEST_P(Judging, FindsOneWrongElementInAnyRow) {
    for (size_t row = 0; row < 41; ++row) {
        const size_t at = row * 29 + row % 29;
        for (const float wrong : {c[at] + 0.02F, NAN, INFINITY, host::poison<float>()}) {
            std::vector<float> result = c;
            result[at] = wrong;
            const bool compared = GetParam() > 1 || row == 0 || row == 21 || row == 40;
            EXPECT_HAS(failure(result), (compared ? "[" : "row ") + std::to_string(row));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(InFullAndSampled, Judging, testing::Values(1e9, 1));

TEST(Judge, AllowsForRoundingThatPushesOneWayInAUsersMatrices) {
    const std::vector<float> tenths(20000, 0.1F);
    const matmul::Problem problem({1, 1, 20000}, tenths, std::vector<float>(20000, 1));
    EXPECT_EQ(matmul::Judge(problem).check(product_in<float>(problem), matmul::float32).failure,
              "");
}

}  // namespace
