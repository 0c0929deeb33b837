// Records what the host and the queues do, on one clock. Until start_timeline is called, the
// rest does nothing. Any thread may call these.
#pragma once

#include <string>
#include <vector>

#include "cl_helper/handle.hpp"

namespace clh {

// Puts a command on the timeline. Call it right after the enqueue. Launch and Buffer do so for
// their commands. A later name replaces an earlier one; "" keeps it, or names the command's type.
void record(const Event& event, const std::string& name = "");

// Names a queue's track, which is otherwise numbered.
void name_queue(cl_command_queue queue, const std::string& name);

// Puts its own lifetime on the track of the calling thread.
class Span {
public:
    explicit Span(std::string name);
    Span(const Span&) = delete;
    Span& operator=(const Span&) = delete;
    ~Span();

private:
    std::string name_;
    double start_us_;
};

// Times are in microseconds on the host's clock, from the program's start.
struct Interval {
    std::string track;
    std::string name;
    bool on_host;
    double start_us;
    double end_us;
    double queued_us;  // for a span, the same as its start
};

// OpenCL 1.2 cannot read a device's clock, so this times a marker in `queue`, if one is given.
void start_timeline(cl_command_queue queue = nullptr);

// Whether a timeline is being recorded. A command that is enqueued with no event is not on it.
bool timeline_is_on();

// Stops recording, and never waits: commands that have not finished, or have no times, are left
// out.
std::vector<Interval> take_timeline();

}  // namespace clh
