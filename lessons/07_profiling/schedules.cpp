#include "schedules.hpp"

#include "host/files.hpp"

namespace {

using harness::Setup;

// The commands of one run, kept to show afterwards when each ran.
struct Log {
    clh::Events kernels;
    clh::Events reads;
};

struct Studio {
    Studio(const Setup& setup, HostMemory memory)
        : pond(pond_of(setup)),
          simulation(setup, setup.build()),
          snapshot(setup.runtime(), pond.cells()),
          film(setup, memory) {}
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;
    ~Studio() {
        // The film must outlive every read, even if an error cut the run short.
        if (transfers != nullptr) clFinish(transfers);
    }

    const Pond& pond;
    Simulation simulation;
    clh::Buffer<float> snapshot;
    Film film;
    clh::Queue compute;
    clh::Queue transfers;
    Log log;
};

// A list of no events must be a null pointer.
struct WaitList {
    explicit WaitList(const clh::Events& events) : raw(events.begin(), events.end()) {}
    cl_uint size() const { return static_cast<cl_uint>(raw.size()); }
    const cl_event* data() const { return raw.empty() ? nullptr : raw.data(); }
    std::vector<cl_event> raw;
};

clh::Event advance(Studio& studio, const clh::Events& wait_for = {}) {
    return studio.log.kernels.emplace_back(studio.simulation.advance(studio.compute, wait_for));
}

clh::Event take_snapshot(Studio& studio, const clh::Events& wait_for) {
    const WaitList waits(wait_for);
    clh::Event event;
    CL_CHECK(clEnqueueCopyBuffer(studio.compute, studio.simulation.now(), studio.snapshot, 0, 0,
                                 studio.snapshot.bytes(), waits.size(), waits.data(), event.out()));
    clh::record(event, "snapshot");
    return event;
}

clh::Event read_frame(Studio& studio, size_t frame, const clh::Buffer<float>& from,
                      cl_bool blocking, const clh::Events& wait_for = {}) {
    const clh::Span span("clEnqueueReadBuffer");
    const WaitList waits(wait_for);
    clh::Event event;
    CL_CHECK(clEnqueueReadBuffer(studio.transfers, from, blocking, 0, from.bytes(),
                                 studio.film.frame(frame), waits.size(), waits.data(),
                                 event.out()));
    clh::record(event, "read frame " + std::to_string(frame));
    return studio.log.reads.emplace_back(event);
}

// One in-order queue keeps everything in sequence, so no command needs a wait list.
void film_serially(Studio& studio, cl_bool blocking) {
    for (size_t frame = 0; frame < studio.pond.frames; ++frame) {
        for (size_t step = 0; step < studio.pond.steps_per_frame; ++step) advance(studio);
        read_frame(studio, frame, studio.simulation.now(), blocking);
    }
}

// Every dependency is in a wait list, so this is right on two queues and on one out-of-order queue.
void film_overlapped(Studio& studio) {
    clh::Events computed;  // the latest command that uses the heights
    clh::Events read;      // the latest command that reads the snapshot
    for (size_t frame = 0; frame < studio.pond.frames; ++frame) {
        for (size_t step = 0; step < studio.pond.steps_per_frame; ++step) {
            computed = {advance(studio, computed)};
        }
        // The snapshot needs this frame computed, and the last one read.
        computed.insert(computed.end(), read.begin(), read.end());
        computed = {take_snapshot(studio, computed)};
        CL_CHECK(clFlush(studio.compute));  // before another queue waits for its event
        read = {read_frame(studio, frame, studio.snapshot, CL_FALSE, computed)};
        CL_CHECK(clFlush(studio.transfers));
    }
}

clh::Queue new_queue(const clh::Runtime& runtime, cl_command_queue_properties order) {
    const auto offered =
        clh::device_info<cl_command_queue_properties>(runtime.device, CL_DEVICE_QUEUE_PROPERTIES);
    if ((offered & order) != order)
        throw clh::Unsupported("This device has no out-of-order queues.");
    return clh::Queue(CL_CREATE(clCreateCommandQueue, runtime.context, runtime.device,
                                order | CL_QUEUE_PROFILING_ENABLE));
}

void choose_queues(Studio& studio, const clh::Runtime& runtime, Schedule schedule) {
    studio.compute = studio.transfers = runtime.queue;
    if (schedule == Schedule::two_queues) {
        studio.transfers = new_queue(runtime, 0);
        clh::name_queue(studio.compute, "compute queue");
        clh::name_queue(studio.transfers, "transfer queue");
    } else if (schedule == Schedule::out_of_order) {
        studio.compute = studio.transfers =
            new_queue(runtime, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        clh::name_queue(studio.compute, "out-of-order queue");
    }
}

// When each frame was computed and read, as start, end, start, end ... in ms from the first kernel.
harness::Details timeline_of(const Log& log, size_t steps_per_frame) {
    const cl_ulong origin = clh::timestamp(log.kernels.front(), CL_PROFILING_COMMAND_START);
    const auto ms = [&](const clh::Event& event, cl_profiling_info which) {
        return static_cast<double>(static_cast<cl_long>(clh::timestamp(event, which) - origin)) *
               1e-6;
    };
    std::vector<double> computing;
    std::vector<double> reading;
    double read_ms = 0;
    for (size_t frame = 0; frame < log.reads.size(); ++frame) {
        const size_t first = frame * steps_per_frame;
        computing.push_back(ms(log.kernels[first], CL_PROFILING_COMMAND_START));
        computing.push_back(ms(log.kernels[first + steps_per_frame - 1], CL_PROFILING_COMMAND_END));
        reading.push_back(ms(log.reads[frame], CL_PROFILING_COMMAND_START));
        reading.push_back(ms(log.reads[frame], CL_PROFILING_COMMAND_END));
        read_ms += clh::elapsed_ms(log.reads[frame]);
    }
    double kernel_ms = 0;
    for (const clh::Event& kernel : log.kernels) kernel_ms += clh::elapsed_ms(kernel);
    return {{"kernel_ms", kernel_ms},
            {"read_ms", read_ms},
            {"computing_ms", computing},
            {"reading_ms", reading}};
}

harness::Trial prepare(const Setup& setup, Schedule schedule, HostMemory memory) {
    const auto studio = std::make_shared<Studio>(setup, memory);
    choose_queues(*studio, setup.runtime(), schedule);
    const Pond& pond = studio->pond;

    harness::Trial trial;
    trial.poison = [=](bool) {
        studio->simulation.rewind();
        studio->film.poison();
        studio->log = {};
    };
    trial.run = [=] {
        if (schedule == Schedule::blocking || schedule == Schedule::non_blocking) {
            film_serially(*studio, schedule == Schedule::blocking ? CL_TRUE : CL_FALSE);
        } else {
            film_overlapped(*studio);
        }
        // All else lies between these two.
        return clh::Events{studio->log.kernels.front(), studio->log.reads.back()};
    };
    trial.check = [=, &pond] {
        return harness::Verdict{studio->film.failure(),
                                timeline_of(studio->log, pond.steps_per_frame)};
    };
    trial.arrays = [=, &pond] { return pond.arrays(studio->film.values()); };
    trial.save = [arrays = trial.arrays](const std::string& path) {
        host::write_file(path, arrays().at("film"));
    };
    trial.work = {static_cast<double>(pond.cells() * pond.frames * pond.steps_per_frame), "cell"};
    return trial;
}

}  // namespace

std::function<harness::Trial(const Setup&)> filming(Schedule schedule, HostMemory memory) {
    return [=](const Setup& setup) { return prepare(setup, schedule, memory); };
}
