// The bugs, in the order of the chapter.
#include "host_bugs.hpp"
#include "kernel_hosts.hpp"

namespace debugging {

const std::vector<Bug>& all_bugs() {
    constexpr bool in_kernel = true;
    constexpr bool in_host = false;
    static const std::vector<Bug> bugs = {
        {"compile_error", "the kernel does not compile", run_scale, "scale.cl", in_kernel,
         "the build log", "CL_BUILD_PROGRAM_FAILURE",
         "spell the name right, and give a pointer its address space"},
        {"argument_size", "a size_t is passed for an int", run_argument_size, "scale.cl", in_host,
         "the error code", "CL_INVALID_ARG_SIZE", "pass a cl_int"},
        {"argument_type", "an int is passed for a float", run_argument_type, "scale.cl", in_host,
         "comparing values", "elements are wrong", "pass a cl_float"},
        {"float3_padding", "packed points are read as float3", run_squared_lengths,
         "squared_lengths.cl", in_kernel, "comparing values, then printf", "elements are wrong",
         "read packed points with vload3"},
        {"index_overflow", "a product in an index passes 32 bits", run_thin_out, "thin_out.cl",
         in_kernel, "comparing values at a large size", "elements are wrong",
         "multiply in 64 bits"},
        {"missing_guard", "items past the end write too", run_scale, "scale.cl", in_kernel,
         "guard elements, or Oclgrind", "past the end", "let only items with i < n work",
         Finder::any_device, Danger::not_for_gpus},
        {"first_barrier", "a tile is read before it is full", run_distances, "distances.cl",
         in_kernel, "Oclgrind", "data race", "a barrier between filling the tile and reading it",
         Finder::oclgrind},
        {"second_barrier", "a tile is refilled while it is being read", run_distances,
         "distances.cl", in_kernel, "Oclgrind", "data race",
         "a barrier between reading the tile and refilling it", Finder::oclgrind},
        {"divergent_barrier", "some items return before a barrier", run_distances, "distances.cl",
         in_kernel, "Oclgrind", "divergence", "guard the loads and the store, not the barriers",
         Finder::oclgrind, Danger::not_for_gpus},
        {"counter_race", "all items add to one counter", run_count_positive, "count_positive.cl",
         in_kernel, "Oclgrind", "data race", "count with atomic_inc", Finder::oclgrind},
        {"early_read", "a non-blocking read is used at once", run_early_read, "scale.cl", in_host,
         "holding the queue back", "never written", "wait for the read's event"},
        {"timing_no_wait", "the clock stops before the kernel does", run_timing_no_wait, "scale.cl",
         in_host, "the event's status", "clock stopped",
         "wait for the kernel, then stop the clock"},
    };
    return bugs;
}

}  // namespace debugging
