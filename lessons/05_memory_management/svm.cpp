// The round trip with shared virtual memory: one pointer that the host and the kernel both use.
#include <memory>

#include "steps.hpp"
#include "svm_api.hpp"

namespace {

std::shared_ptr<float> allocate(const SvmApi& api, const clh::Runtime& runtime, size_t bytes) {
    clh::require_buffer(runtime.device, bytes, "The SVM array");
    void* data = api.clSVMAlloc(runtime.context, CL_MEM_READ_WRITE, bytes, 0);
    if (data == nullptr) {
        throw clh::Unsupported("clSVMAlloc could not find " + clh::bytes_text(bytes) +
                               ".\nTry a smaller size.");
    }
    const auto release = [=](float* pointer) {
        api.clEnqueueSVMUnmap(runtime.queue, pointer, 0, nullptr, nullptr);
        clFinish(runtime.queue);  // clSVMFree does not wait for commands that use the memory
        api.clSVMFree(runtime.context, pointer);
    };
    return {static_cast<float*>(data), release};
}

}  // namespace

Trial svm(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    const SvmApi api(setup.device());
    clh::Kernel kernel(setup.build(), "transform");
    const clh::Launch launch(kernel, {problem.size()}, setup.local());

    const std::shared_ptr<float> shared = allocate(api, setup.runtime(), problem.bytes());
    kernel.set_arg(0, problem.n());
    CL_CHECK(api.clSetKernelArgSVMPointer(kernel, 1, shared.get()));
    CL_CHECK(api.clSetKernelArgSVMPointer(kernel, 2, shared.get()));

    const auto map = [=, bytes = problem.bytes()] {
        CL_CHECK(api.clEnqueueSVMMap(setup.queue(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                     shared.get(), bytes, 0, nullptr, nullptr));
    };
    const auto run = [=] {
        CL_CHECK(api.clEnqueueSVMUnmap(setup.queue(), shared.get(), 0, nullptr, nullptr));
        launch.enqueue(setup.queue());
        map();
    };
    map();  // the host has the first turn
    const auto data = [=] { return shared.get(); };
    Trial trial = round_trip(setup, data, run);
    trial.details["has_fine_grained_svm"] = api.fine_grained;
    return trial;
}
