// matmul::sgemm as a program of one's own uses it.
#include "sgemm/sgemm.hpp"

#include <cmath>

#include "matmul/judge.hpp"
#include "support.hpp"

namespace {

using Matrix = clh::Buffer<float>;
using matmul::Method;

// The choice goes by what the Device says, so any device can try the kernels for either kind.
clh::Runtime posing_as(cl_device_type type) {
    clh::Runtime runtime = support::runtime();
    runtime.device.type = type;
    runtime.device.compute_units = type == CL_DEVICE_TYPE_GPU ? 132 : 3;
    return runtime;
}

struct SgemmCase {
    cl_device_type type;
    matmul::Shape shape;
    Method method;
    size_t launches;
};

std::ostream& operator<<(std::ostream& out, const SgemmCase& each) {
    return out << matmul::name_of(each.method) << " " << each.shape.text();
}

class SgemmOn : public testing::TestWithParam<SgemmCase> {};

TEST_P(SgemmOn, QueuedCallsOnDifferentBuffersAreAllRight) {
    const matmul::Shape shape = GetParam().shape;
    const clh::Runtime runtime = posing_as(GetParam().type);
    const auto multiply = matmul::sgemm(runtime, shape);
    EXPECT_EQ(multiply.choice().method, GetParam().method);

    constexpr size_t guard = 64;
    const size_t count = shape.rows() * shape.columns();
    const matmul::Problem problems[] = {{shape, 1}, {shape, 2}};
    std::vector<Matrix> buffers;
    for (const matmul::Problem& problem : problems) {
        const Matrix a(runtime, problem.a());
        const Matrix b(runtime, problem.b());
        const Matrix c(runtime, std::vector<float>(count + guard, NAN), CL_MEM_READ_WRITE);
        buffers.insert(buffers.end(), {a, b, c});
    }
    for (const size_t first : {0, 3, 0}) {
        const clh::Events events = multiply(buffers[first], buffers[first + 1], buffers[first + 2]);
        EXPECT_EQ(events.size(), GetParam().launches);
    }
    for (const size_t call : {0, 1}) {
        std::vector<float> c = buffers[3 * call + 2].read(runtime.queue);
        for (size_t i = count; i < c.size(); ++i) ASSERT_TRUE(std::isnan(c[i])) << i;
        c.resize(count);
        EXPECT_EQ(matmul::Judge(problems[call]).check(c, matmul::float32).failure, "");
    }
}

// Between them, the GPU's cases pad neither operand, each one, and both.
constexpr SgemmCase sgemm_cases[] = {
    {CL_DEVICE_TYPE_CPU, {1, 1, 1}, Method::cpu_packed, 1},
    {CL_DEVICE_TYPE_CPU, {301, 1, 5}, Method::cpu_packed, 1},
    {CL_DEVICE_TYPE_CPU, {37, 131, 601}, Method::cpu_packed, 1},
    {CL_DEVICE_TYPE_GPU, {19, 20, 36}, Method::double_buffer, 1},
    {CL_DEVICE_TYPE_GPU, {19, 20, 35}, Method::double_buffer, 2},
    {CL_DEVICE_TYPE_GPU, {19, 21, 36}, Method::double_buffer, 2},
    {CL_DEVICE_TYPE_GPU, {19, 21, 35}, Method::double_buffer, 2},
    {CL_DEVICE_TYPE_GPU, {5, 8, 3000}, Method::split_sum, 2},
    {CL_DEVICE_TYPE_GPU, {5, 7, 3001}, Method::split_sum, 3},
    {CL_DEVICE_TYPE_GPU, {601, 703, 259}, Method::unaligned, 1},
    {CL_DEVICE_TYPE_GPU, {30001, 7, 259}, Method::double_buffer, 2},  // the sum is padded to 272
    {CL_DEVICE_TYPE_GPU, {1, 8004, 301}, Method::dot_products, 1},
    {CL_DEVICE_TYPE_GPU, {1, 1, 70001}, Method::register_tile, 1},
};
INSTANTIATE_TEST_SUITE_P(Shapes, SgemmOn, testing::ValuesIn(sgemm_cases));

TEST(Sgemm, RefusesAShapeThatIsEmptyOrTooLarge) {
    const clh::Runtime& runtime = support::runtime();
    EXPECT_REFUSED(std::invalid_argument, matmul::sgemm(runtime, {3, 0, 5}), "they are 3x0x5");
    EXPECT_REFUSED(std::invalid_argument, matmul::sgemm(runtime, {-1, 2, 5}), "at least 1");
    EXPECT_REFUSED(std::invalid_argument, matmul::sgemm(runtime, {50000, 50000, 1}),
                   "C would be 50000x50000");
}

TEST(Sgemm, RefusesWrongBuffersAndStillWorksAfterwards) {
    const clh::Runtime& runtime = support::runtime();
    const auto multiply = matmul::sgemm(runtime, {2, 2, 2});
    const Matrix a(runtime, {1, 2, 3, 4}, CL_MEM_READ_WRITE);
    const Matrix read_only(runtime, std::vector<float>(4));
    const Matrix c(runtime, 4);
    const Matrix short_one(runtime, 3);
    const Matrix foreign(clh::Runtime(runtime.device), 4);

    using Refusal = std::invalid_argument;
    EXPECT_REFUSED(Refusal, multiply(short_one, a, c), "A is 2x2 and needs 4 elements");
    EXPECT_REFUSED(Refusal, multiply(a, short_one, c), "B is 2x2");
    EXPECT_REFUSED(Refusal, multiply(a, a, short_one), "C is 2x2");
    EXPECT_REFUSED(Refusal, multiply(Matrix(), a, c), "its buffer has 0");
    EXPECT_REFUSED(Refusal, multiply(a, foreign, c), "another Runtime");
    EXPECT_REFUSED(Refusal, multiply(a, read_only, a), "a buffer of its own");
    EXPECT_REFUSED(Refusal, multiply(read_only, a, a), "a buffer of its own");
    EXPECT_REFUSED(Refusal, multiply(a, a, read_only), "CL_MEM_READ_WRITE");

    multiply(a, a, c);
    EXPECT_EQ(c.read(runtime.queue), (std::vector<float>{7, 10, 15, 22}));
}

}  // namespace
