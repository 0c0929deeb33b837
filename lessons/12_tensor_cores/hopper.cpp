#include "hopper.hpp"

namespace {

void replace_all(std::string& ptx, const std::string& old_text, const std::string& new_text) {
    size_t place = ptx.find(old_text);
    if (place == std::string::npos) {
        throw clh::Unsupported("This driver's program binary is not PTX with '" + old_text + "'.");
    }
    for (; place != std::string::npos; place = ptx.find(old_text, place + new_text.size())) {
        ptx.replace(place, old_text.size(), new_text);
    }
}

}  // namespace

// To OpenCL a binary is opaque. NVIDIA's happens to be PTX, its portable assembly language.
clh::Program rebuilt_for_hopper(const clh::Runtime& runtime, const clh::Program& program) {
    std::string ptx = clh::program_binary(program);
    replace_all(ptx, ".target sm_90,", ".target sm_90a,");
    replace_all(ptx, "//HOPPER ", "");
    return clh::build_binary(runtime, ptx, program.origin);
}

clh::Event enqueue_on_hopper(cl_command_queue queue, const clh::Kernel& kernel,
                             const clh::Range& items, const clh::Range& group) {
    clh::Event event;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, items.dimensions(), nullptr, items.data(),
                                    group.data(), 0, nullptr, event.out()));
    clh::record(event, kernel.name());
    return event;
}

void enqueue_in_between(cl_command_queue queue, const clh::Kernel& kernel, const clh::Range& items,
                        const clh::Range& group) {
    if (clh::timeline_is_on()) {
        enqueue_on_hopper(queue, kernel, items, group);
        return;
    }
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, items.dimensions(), nullptr, items.data(),
                                    group.data(), 0, nullptr, nullptr));
}
