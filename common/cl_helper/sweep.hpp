// Times one computation with many work-group shapes.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cl_helper/launch.hpp"

namespace clh {

struct ShapeTime {
    Range shape;
    double mean_ms;       // NaN if the shape did not run
    double deviation_ms;  // likewise
    std::string reason;   // why it did not
};

// `time_shape` returns one time per run. A shape for which it returns none, throws Unsupported,
// or is refused by the driver is marked, and the sweep goes on.
std::vector<ShapeTime> sweep_local_sizes(
    const std::vector<Range>& shapes,
    const std::function<std::vector<double>(const Range&)>& time_shape);

// The same for one kernel whose arguments are set: a warm-up, then `repeats` timed runs a shape.
std::vector<ShapeTime> sweep_local_sizes(cl_command_queue queue, const Kernel& kernel,
                                         const Range& items, const std::vector<Range>& shapes,
                                         int repeats);

// The contents of the files that the Pawsey OpenCL course's scripts use, in the host's byte order:
// input_local.dat is n x 3 uint32, and output_local.dat n x 2 float64 (mean and deviation in ms).
std::vector<Range> decode_local_shapes(const std::string& bytes);
std::string encode_local_times(const std::vector<ShapeTime>& times);

}  // namespace clh
