#include "cl_helper/sweep.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>

namespace clh {
namespace {

constexpr double not_run = std::numeric_limits<double>::quiet_NaN();

ShapeTime summarise(const Range& shape, const std::vector<double>& times) {
    if (times.empty()) return {shape, not_run, not_run, "no run was timed"};
    const auto count = static_cast<double>(times.size());
    const double mean = std::accumulate(times.begin(), times.end(), 0.0) / count;
    double squares = 0;
    for (const double time : times) squares += (time - mean) * (time - mean);
    return {shape, mean, std::sqrt(squares / count), ""};
}

bool blames_the_shape(cl_int code) {
    return code == CL_INVALID_WORK_GROUP_SIZE || code == CL_INVALID_WORK_ITEM_SIZE ||
           code == CL_OUT_OF_RESOURCES;
}

}  // namespace

std::vector<ShapeTime> sweep_local_sizes(
    const std::vector<Range>& shapes,
    const std::function<std::vector<double>(const Range&)>& time_shape) {
    std::vector<ShapeTime> results;
    for (const Range& shape : shapes) {
        try {
            results.push_back(summarise(shape, time_shape(shape)));
        } catch (const Unsupported& error) {
            results.push_back({shape, not_run, not_run, error.what()});
        } catch (const Error& error) {
            if (!blames_the_shape(error.code())) throw;
            results.push_back({shape, not_run, not_run, error.what()});
        }
    }
    return results;
}

std::vector<ShapeTime> sweep_local_sizes(cl_command_queue queue, const Kernel& kernel,
                                         const Range& items, const std::vector<Range>& shapes,
                                         int repeats) {
    return sweep_local_sizes(shapes, [&](const Range& shape) {
        const Launch checked(kernel, items, shape);
        wait(checked.enqueue(queue));
        std::vector<double> times(static_cast<size_t>(std::max(repeats, 0)));
        for (double& time : times) time = elapsed_ms(checked.enqueue(queue));
        return times;
    });
}

std::vector<Range> decode_local_shapes(const std::string& bytes) {
    std::uint32_t sides[3];
    if (bytes.empty() || bytes.size() % sizeof(sides) != 0) {
        throw std::invalid_argument(
            "input_local.dat must hold three uint32 (12 bytes) for each shape, but it has " +
            std::to_string(bytes.size()) + " bytes.");
    }
    std::vector<Range> shapes;
    for (size_t at = 0; at < bytes.size(); at += sizeof(sides)) {
        std::memcpy(sides, bytes.data() + at, sizeof(sides));
        shapes.push_back({sides[0], sides[1], sides[2]});
    }
    return shapes;
}

std::string encode_local_times(const std::vector<ShapeTime>& times) {
    std::string bytes;
    for (const ShapeTime& time : times) {
        const double row[] = {time.mean_ms, time.deviation_ms};
        bytes.append(reinterpret_cast<const char*>(row), sizeof(row));
    }
    return bytes;
}

}  // namespace clh
