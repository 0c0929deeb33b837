// Lesson 05: where data lives, how it gets there, and how work-items share it.
#include "steps.hpp"

int main(int argc, char** argv) {
    const clh::Range group{256};
    const std::string scalar = "kernels/memory/scalar.cl";
    const std::vector<harness::Step> steps = {
        {"address_spaces", "", "global, constant, local and private in one kernel",
         "kernels/memory/address_spaces.cl", address_spaces, group},
        {"barrier", "", "items swap values through local memory", "kernels/memory/barrier.cl",
         reverse_blocks, group},
        {"atomic_global", "", "a histogram with atomics on global memory",
         "kernels/memory/atomic_global.cl", histogram, group},
        {"atomic_local", "atomic_global", "each group counts in local memory first",
         "kernels/memory/atomic_local.cl", histogram, group},
        {"scalar", "", "out = 2 * in + 1, one float for each item", scalar, scalar_loads, group},
        {"vector", "scalar", "a float4 for each item", "kernels/memory/vector.cl", vector_loads,
         group},

        {"flags", "scalar", "the input is copied at creation and closed to the host", scalar,
         buffer_flags, group},
        {"fill", "", "set every element of a buffer", "", fill_buffer},
        {"copy", "", "copy one buffer to another", "", copy_buffer},
        {"copy_rect", "copy", "copy a block out of a matrix", "", copy_rectangle},
        {"sub_buffer", "scalar", "run the kernel on a part of a buffer", scalar, sub_buffer, group},

        {"write_read", "", "there and back: write, kernel, read", scalar, write_read, group},
        {"pinned", "write_read", "the host's array is pinned memory", scalar, pinned, group},
        {"map", "write_read", "map the buffer instead of copying", scalar, map_buffer, group},
        {"host_pointer", "map", "the buffer wraps the host's own array", scalar, host_pointer,
         group},
        {"svm", "map", "one pointer for the host and the kernel", scalar, svm, group},
    };
    harness::Lesson lesson{"05_memory_management", "Memory management", steps};
    lesson.flags = {
        {"--size", "N", "The number of elements (default: 8000003)"},
        {"--distinct", "N",
         "How many different values the histograms meet, 1 to 256 (default: 256)"},
    };
    lesson.load = load_problem;
    lesson.compare_steps = false;  // the steps do different jobs
    return harness::run(lesson, argc, argv);
}
