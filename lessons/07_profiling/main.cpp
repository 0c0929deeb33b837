// Lesson 07: where the time goes, and how to do two things at once.
#include "clocks.hpp"
#include "schedules.hpp"

int main(int argc, char** argv) {
    const std::string kernel = "kernels/wave/advance.cl";
    const clh::Range group{64, 4};
    const std::vector<harness::Step> steps = {
        {"timestamps", "", "one launch, by its event and by the wall clock", kernel, timestamps,
         group},
        {"warm_up",
         "",
         "the build, the first launch and later ones",
         kernel,
         warm_up,
         group,
         {{"COLD", {1, 0}}}},
        {"binary_cache", "warm_up", "keep the compiled program in a file", kernel, binary_cache,
         group},

        {"blocking", "", "compute a frame, read it, and wait", kernel,
         filming(Schedule::blocking, HostMemory::pageable), group},
        {"non_blocking", "blocking", "the host does not wait for a read", kernel,
         filming(Schedule::non_blocking, HostMemory::pageable), group},
        {"pinned", "non_blocking", "read into pinned memory", kernel,
         filming(Schedule::non_blocking, HostMemory::pinned), group},
        {"two_queues", "pinned", "read a frame while computing the next", kernel,
         filming(Schedule::two_queues, HostMemory::pinned), group},
        {"out_of_order", "two_queues", "the same wait lists on one out-of-order queue", kernel,
         filming(Schedule::out_of_order, HostMemory::pinned), group},
        {"unpinned", "two_queues", "two queues, but ordinary memory", kernel,
         filming(Schedule::two_queues, HostMemory::pageable), group},
    };
    harness::Lesson lesson{"07_profiling", "Profiling", steps};
    lesson.flags = {
        {"--size", "N|WxH", "The pond, in cells (default: 480x320)"},
        {"--frames", "N", "How many frames are read back (default: 24)"},
        {"--steps-per-frame", "N", "Time steps from one frame to the next (default: 16)"},
    };
    lesson.load = load_pond;
    lesson.output_types = {".npy"};
    lesson.columns = {"kernel_ms", "read_ms"};
    return harness::run(lesson, argc, argv);
}
