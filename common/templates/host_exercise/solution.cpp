// Upload, launch, download. The queue is in order, so the read waits for the kernel.
#include "task.hpp"

std::vector<float> negated(const clh::Runtime& runtime, const clh::Program& program,
                           const std::vector<float>& x) {
    const clh::Buffer<float> buffer(runtime, x, CL_MEM_READ_WRITE);
    clh::Kernel kernel(program, "negate");
    kernel.set_args(static_cast<cl_int>(x.size()), buffer);
    clh::launch(runtime.queue, kernel, {x.size()}, {64});
    return buffer.read(runtime.queue);
}
