#include "cl_helper/timeline.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <optional>

#include "cl_helper/event.hpp"
#include "cl_helper/info.hpp"

namespace clh {
namespace {

struct Command {
    Event event;
    std::string name;
    double seen_us;  // by the host, just after the command was queued
};

struct Recording {
    std::vector<Interval> spans;
    std::map<cl_event, Command> commands;
    std::map<cl_command_queue, std::string> queue_names;
    Event marker;
};

std::atomic<bool> is_recording{false};
std::mutex recording_mutex;
Recording recording;
const auto program_start = std::chrono::steady_clock::now();

double now_us() {
    const auto age = std::chrono::steady_clock::now() - program_start;
    return std::chrono::duration<double, std::micro>(age).count();
}

std::string thread_track() {
    static std::atomic<int> threads{0};
    thread_local const int number = threads++;
    return number == 0 ? "host" : "host thread " + std::to_string(number);
}

template <class T>
T event_info(cl_event event, cl_event_info name) {
    return query<T>("clGetEventInfo", clGetEventInfo, event, name);
}

std::string type_of(cl_event event) {
    static const std::map<cl_command_type, const char*> names = {
        {CL_COMMAND_NDRANGE_KERNEL, "kernel"},
        {CL_COMMAND_READ_BUFFER, "read"},
        {CL_COMMAND_WRITE_BUFFER, "write"},
        {CL_COMMAND_COPY_BUFFER, "copy"},
        {CL_COMMAND_READ_BUFFER_RECT, "read rectangle"},
        {CL_COMMAND_WRITE_BUFFER_RECT, "write rectangle"},
        {CL_COMMAND_COPY_BUFFER_RECT, "copy rectangle"},
        {CL_COMMAND_READ_IMAGE, "read image"},
        {CL_COMMAND_WRITE_IMAGE, "write image"},
        {CL_COMMAND_FILL_BUFFER, "fill"},
        {CL_COMMAND_MAP_BUFFER, "map"},
        {CL_COMMAND_UNMAP_MEM_OBJECT, "unmap"},
        {CL_COMMAND_MARKER, "marker"},
        {CL_COMMAND_BARRIER, "barrier"},
    };
    const auto found = names.find(event_info<cl_command_type>(event, CL_EVENT_COMMAND_TYPE));
    return found != names.end() ? found->second : "command";
}

struct Finished {
    const Command* command;
    cl_context context;
    cl_ulong queued, start, end;
};

std::optional<Finished> finished(const Command& command) {
    const Event& event = command.event;
    try {
        if (event_info<cl_int>(event, CL_EVENT_COMMAND_EXECUTION_STATUS) != CL_COMPLETE) return {};
        return Finished{&command, event_info<cl_context>(event, CL_EVENT_CONTEXT),
                        timestamp(event, CL_PROFILING_COMMAND_QUEUED),
                        timestamp(event, CL_PROFILING_COMMAND_START),
                        timestamp(event, CL_PROFILING_COMMAND_END)};
    } catch (const Error&) {
        return {};  // a user event, or a queue without profiling
    }
}

// The host's time at `device_ns`, if `anchor` was queued at the moment when the host saw it.
double host_us(const Finished& anchor, cl_ulong device_ns) {
    const auto later_ns = static_cast<cl_long>(device_ns - anchor.queued);
    return anchor.command->seen_us + static_cast<double>(later_ns) * 1e-3;
}

// Each device has its own clock. The command that the host saw soonest ties it best to ours.
std::map<cl_context, Finished> anchors_of(const std::vector<Finished>& commands) {
    std::map<cl_context, Finished> anchors;
    for (const Finished& each : commands) {
        Finished& anchor = anchors.emplace(each.context, each).first->second;
        if (each.queued != 0 && each.command->seen_us < host_us(anchor, each.queued)) anchor = each;
    }
    return anchors;
}

}  // namespace

void record(const Event& event, const std::string& name) {
    if (!is_recording) return;
    const double seen_us = now_us();
    const std::lock_guard lock(recording_mutex);
    Command& command = recording.commands.emplace(event, Command{event, "", seen_us}).first->second;
    if (!name.empty()) command.name = name;
}

bool timeline_is_on() {
    return is_recording;
}

void name_queue(cl_command_queue queue, const std::string& name) {
    if (!is_recording) return;
    const std::lock_guard lock(recording_mutex);
    recording.queue_names[queue] = name;
}

Span::Span(std::string name) : name_(std::move(name)), start_us_(now_us()) {}

Span::~Span() {
    if (!is_recording) return;
    const double end_us = now_us();
    const std::lock_guard lock(recording_mutex);
    recording.spans.push_back({thread_track(), name_, true, start_us_, end_us, start_us_});
}

void start_timeline(cl_command_queue queue) {
    thread_track();  // the thread that starts the recording is "host"
    is_recording = true;
    Event marker;
    if (queue == nullptr || clEnqueueMarkerWithWaitList(queue, 0, nullptr, marker.out()) != 0)
        return;
    record(marker);
    const std::lock_guard lock(recording_mutex);
    recording.marker = marker;
}

std::vector<Interval> take_timeline() {
    is_recording = false;
    const std::lock_guard lock(recording_mutex);
    Recording taken = std::exchange(recording, {});

    std::vector<Finished> commands;
    for (const auto& entry : taken.commands) {
        if (const std::optional<Finished> each = finished(entry.second)) commands.push_back(*each);
    }
    std::sort(commands.begin(), commands.end(), [](const Finished& a, const Finished& b) {
        return a.command->seen_us < b.command->seen_us;
    });
    const std::map<cl_context, Finished> anchors = anchors_of(commands);

    std::vector<Interval> intervals = taken.spans;
    int unnamed_queues = 0;
    for (const Finished& each : commands) {
        const Command& command = *each.command;
        if (command.event == taken.marker) continue;
        std::string& track =
            taken.queue_names[event_info<cl_command_queue>(command.event, CL_EVENT_COMMAND_QUEUE)];
        if (track.empty()) track = "queue " + std::to_string(++unnamed_queues);
        const Finished& anchor = anchors.at(each.context);
        intervals.push_back({track, command.name.empty() ? type_of(command.event) : command.name,
                             false, host_us(anchor, each.start),
                             host_us(anchor, std::max(each.start, each.end)),
                             host_us(anchor, each.queued)});
    }
    return intervals;
}

}  // namespace clh
