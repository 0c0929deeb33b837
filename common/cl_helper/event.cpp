#include "cl_helper/event.hpp"

#include <algorithm>
#include <limits>

#include "cl_helper/info.hpp"

namespace clh {

void wait(const Event& event) {
    cl_event raw = event;
    CL_CHECK(clWaitForEvents(1, &raw));
}

cl_ulong timestamp(const Event& event, cl_profiling_info which) {
    wait(event);
    return query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo, event.get(), which);
}

double elapsed_ms(const Event& event) {
    return elapsed_ms(Events{event});
}

double elapsed_ms(const Events& events) {
    cl_ulong start = std::numeric_limits<cl_ulong>::max();
    cl_ulong end = 0;
    for (const Event& event : events) {
        start = std::min(start, timestamp(event, CL_PROFILING_COMMAND_START));
        end = std::max(end, timestamp(event, CL_PROFILING_COMMAND_END));
    }
    return end > start ? static_cast<double>(end - start) * 1e-6 : 0.0;
}

}  // namespace clh
