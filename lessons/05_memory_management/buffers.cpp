// Buffer flags, the commands that work on buffers with no kernel, and sub-buffers.
#include <algorithm>
#include <cmath>

#include "steps.hpp"

namespace {

// A block of a matrix that is stored row after row. All of it counts elements.
struct Block {
    size_t matrix_width;
    size_t left;
    size_t top;
    size_t width;
    size_t height;
};

// Takes n elements as a matrix about twice as wide as it is high, and picks a quarter of it.
Block inner_block(size_t n) {
    const auto rows = static_cast<size_t>(std::ceil(std::sqrt(static_cast<double>(n) / 2)));
    const size_t columns = n / rows;
    return {columns, columns / 4, rows / 3, (columns + 1) / 2, (rows + 1) / 2};
}

// Along a row everything counts bytes. Down the matrix it counts rows, and in depth, slices.
clh::Event copy_block(cl_command_queue queue, cl_mem matrix, const Block& block, cl_mem out) {
    const size_t from[3] = {block.left * sizeof(float), block.top, 0};
    const size_t to[3] = {0, 0, 0};
    const size_t region[3] = {block.width * sizeof(float), block.height, 1};
    const size_t from_pitch = block.matrix_width * sizeof(float);  // from one row to the next
    const size_t to_pitch = block.width * sizeof(float);
    clh::Event event;
    CL_CHECK(clEnqueueCopyBufferRect(queue, matrix, out, from, to, region, from_pitch, 0, to_pitch,
                                     0, 0, nullptr, event.out()));
    return event;
}

// A sub-buffer must start at a multiple of this many bytes. The query answers in bits.
size_t sub_buffer_alignment(cl_device_id device) {
    return clh::device_info<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
}

// A window on `count` elements of `whole`. Nothing is copied. Flags of 0 inherit the parent's.
clh::Buffer<float> window(cl_mem whole, size_t first, size_t count) {
    const cl_buffer_region region = {first * sizeof(float), count * sizeof(float)};
    cl_mem part = CL_CREATE(clCreateSubBuffer, whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
    return {clh::Memory(part), count};
}

}  // namespace

Trial buffer_flags(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    std::vector<float> scratch = problem.input;
    const cl_mem_flags flags = CL_MEM_READ_ONLY         // kernels will only read it
                               | CL_MEM_HOST_NO_ACCESS  // the host will never touch it again
                               | CL_MEM_COPY_HOST_PTR;  // it starts as a copy of `scratch`
    const clh::Buffer<float> in(setup.runtime(), scratch.size(), flags, scratch.data());
    std::fill(scratch.begin(), scratch.end(), 0.0F);  // the buffer does not notice

    const harness::Output<float> out(setup.runtime(), problem.size());
    const auto run = harness::in_order(setup.queue(), {transform(setup, in, out.buffer())});
    return expect_floats(setup, run, out, problem.transformed, 2 * out.bytes());
}

Trial fill_buffer(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const harness::Output<float> out(setup.runtime(), problem.size());
    const float pattern = problem.input[0];
    const auto run = [=] {
        clh::Event event;
        CL_CHECK(clEnqueueFillBuffer(setup.queue(), out.buffer(), &pattern, sizeof(pattern), 0,
                                     out.bytes(), 0, nullptr, event.out()));
        return clh::Events{event};
    };
    return expect_floats(setup, run, out, std::vector<float>(out.size(), pattern), out.bytes());
}

Trial copy_buffer(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const clh::Buffer<float> in(setup.runtime(), problem.input);
    const harness::Output<float> out(setup.runtime(), problem.size());
    const auto run = [=] {
        clh::Event event;
        CL_CHECK(clEnqueueCopyBuffer(setup.queue(), in, out.buffer(), 0, 0, in.bytes(), 0, nullptr,
                                     event.out()));
        return clh::Events{event};
    };
    return expect_floats(setup, run, out, problem.input, 2 * out.bytes());
}

Trial copy_rectangle(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const Block block = inner_block(problem.size());
    const clh::Buffer<float> matrix(setup.runtime(), problem.input);
    const harness::Output<float> out(setup.runtime(), block.width * block.height);
    const auto run = [=] {
        return clh::Events{copy_block(setup.queue(), matrix, block, out.buffer())};
    };

    std::vector<float> expected;
    for (size_t row = block.top; row < block.top + block.height; ++row) {
        const float* first = problem.input.data() + row * block.matrix_width + block.left;
        expected.insert(expected.end(), first, first + block.width);
    }
    return expect_floats(setup, run, out, expected, 2 * out.bytes());
}

// Transforms about the second half of a buffer, with a kernel that knows nothing of halves.
Trial sub_buffer(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const harness::Output<float> whole(setup.runtime(), problem.size());
    const size_t alignment = sub_buffer_alignment(setup.device());
    const size_t stride = alignment / sizeof(float);
    const size_t first = problem.size() / 2 / stride * stride;  // the middle, rounded down
    const clh::Buffer<float> tail = window(whole.buffer(), first, problem.size() - first);
    const auto run = harness::in_order(setup.queue(), {transform(setup, tail, tail)});

    std::vector<float> expected = problem.transformed;
    std::copy_n(problem.input.begin(), first, expected.begin());
    Trial trial = expect_floats(setup, run, whole, expected, 2 * tail.bytes());
    trial.poison = [=, &problem](bool) { whole.buffer().write(setup.queue(), problem.input); };
    trial.details["alignment_bytes"] = static_cast<std::int64_t>(alignment);
    return trial;
}
