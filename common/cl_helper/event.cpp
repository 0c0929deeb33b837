#include "cl_helper/event.hpp"

#include <algorithm>
#include <limits>

#include "cl_helper/info.hpp"

namespace clh {

void wait(const Event& event, Where where) {
    cl_event raw = event;
    check(clWaitForEvents(1, &raw), "clWaitForEvents", where);
}

cl_ulong timestamp(const Event& event, cl_profiling_info which, Where where) {
    wait(event, where);
    return query<cl_ulong>({"clGetEventProfilingInfo", where}, clGetEventProfilingInfo, event.get(),
                           which);
}

double elapsed_ms(const Event& event, Where where) {
    return elapsed_ms(Events{event}, where);
}

double elapsed_ms(const Events& events, Where where) {
    cl_ulong start = std::numeric_limits<cl_ulong>::max();
    cl_ulong end = 0;
    for (const Event& event : events) {
        start = std::min(start, timestamp(event, CL_PROFILING_COMMAND_START, where));
        end = std::max(end, timestamp(event, CL_PROFILING_COMMAND_END, where));
    }
    return end > start ? static_cast<double>(end - start) * 1e-6 : 0.0;
}

}  // namespace clh
