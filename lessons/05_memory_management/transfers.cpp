// Four ways to take data to the device, transform it there, and get the result back.
#include <algorithm>
#include <memory>
#include <new>

#include "steps.hpp"

namespace {

// While a buffer is mapped, the host may use it through a pointer, and kernels may not.
class Mapping {
public:
    Mapping(clh::Queue queue, clh::Buffer<float> buffer)
        : queue_(std::move(queue)), buffer_(std::move(buffer)) {
        map();
    }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping() {
        if (data_ != nullptr) clEnqueueUnmapMemObject(queue_, buffer_, data_, 0, nullptr, nullptr);
        clFinish(queue_);
    }

    void map() {
        data_ = static_cast<float*>(CL_CREATE(clEnqueueMapBuffer, queue_, buffer_, CL_TRUE,
                                              CL_MAP_READ | CL_MAP_WRITE, 0, buffer_.bytes(), 0,
                                              nullptr, nullptr));
    }
    void unmap() {
        CL_CHECK(clEnqueueUnmapMemObject(queue_, buffer_, data_, 0, nullptr, nullptr));
        data_ = nullptr;  // the next map() may return another address
    }
    float* data() const { return data_; }

private:
    clh::Queue queue_;
    clh::Buffer<float> buffer_;
    float* data_ = nullptr;
};

// The host's data lies outside the buffer, at `data()`, and is copied each way.
Trial by_copying(const Setup& setup, const std::function<float*()>& data) {
    const clh::Buffer<float> buffer(setup.runtime(), problem_of(setup).size());
    const clh::Launch kernel = transform(setup, buffer, buffer);
    return round_trip(setup, data, [=] {
        CL_CHECK(clEnqueueWriteBuffer(setup.queue(), buffer, CL_FALSE, 0, buffer.bytes(), data(), 0,
                                      nullptr, nullptr));
        kernel.enqueue(setup.queue());
        CL_CHECK(clEnqueueReadBuffer(setup.queue(), buffer, CL_TRUE, 0, buffer.bytes(), data(), 0,
                                     nullptr, nullptr));
    });
}

// The host works in the buffer itself, and hands it over for the kernel.
Trial by_mapping(const Setup& setup, const clh::Buffer<float>& buffer) {
    const clh::Launch kernel = transform(setup, buffer, buffer);
    const auto mapping = std::make_shared<Mapping>(setup.queue(), buffer);
    const auto data = [=] { return mapping->data(); };
    return round_trip(setup, data, [=] {
        mapping->unmap();
        kernel.enqueue(setup.queue());
        mapping->map();
    });
}

// Drivers that can use host memory in place want it aligned. A page is enough for them.
constexpr size_t page_bytes = 4096;

struct FreePages {
    void operator()(float* data) const { ::operator delete (data, std::align_val_t{page_bytes}); }
};
using Pages = std::unique_ptr<float, FreePages>;

Pages allocate_pages(size_t bytes) {
    return Pages(static_cast<float*>(
        ::operator new (clh::round_up(bytes, page_bytes), std::align_val_t{page_bytes})));
}

// The memory must outlive the buffer, and only the driver knows when that ends.
void free_with_buffer(cl_mem buffer, Pages pages) {
    struct Callback {
        static void CL_CALLBACK free(cl_mem, void* data) { FreePages()(static_cast<float*>(data)); }
    };
    const cl_int status = clSetMemObjectDestructorCallback(buffer, Callback::free, pages.get());
    if (status == CL_INVALID_OPERATION) {  // as under wine
        throw clh::Unsupported("This driver cannot call back when a buffer is freed.");
    }
    CL_CHECK(status);
    static_cast<void>(pages.release());  // NOLINT(bugprone-unused-return-value): the callback's now
}

}  // namespace

Trial write_read(const Setup& setup) {
    const auto ordinary = std::make_shared<std::vector<float>>(problem_of(setup).size());
    return by_copying(setup, [=] { return ordinary->data(); });
}

// No kernel sees `staging`. It exists so that the driver allocates the host's array.
Trial pinned(const Setup& setup) {
    const clh::Buffer<float> staging(setup.runtime(), problem_of(setup).size(),
                                     CL_MEM_ALLOC_HOST_PTR);
    const auto mapping = std::make_shared<Mapping>(setup.queue(), staging);
    return by_copying(setup, [=] { return mapping->data(); });
}

Trial map_buffer(const Setup& setup) {
    return by_mapping(setup, clh::Buffer<float>(setup.runtime(), problem_of(setup).size()));
}

Trial host_pointer(const Setup& setup) {
    const Problem& problem = problem_of(setup);
    Pages ours = allocate_pages(problem.bytes());
    const clh::Buffer<float> buffer(setup.runtime(), problem.size(), CL_MEM_USE_HOST_PTR,
                                    ours.get());
    free_with_buffer(buffer, std::move(ours));
    return by_mapping(setup, buffer);
}

Trial round_trip(const Setup& setup, const std::function<float*()>& data,
                 const std::function<void()>& run) {
    const Problem& problem = problem_of(setup);
    const auto result = [=, &problem] {
        return std::vector<float>(data(), data() + problem.size());
    };
    Trial trial;
    // Producing the input is not timed: a program has to do that wherever it keeps its data.
    trial.poison = [=, &problem](bool) {
        std::copy_n(problem.input.data(), problem.size(), data());
    };
    trial.run = [=] {
        run();
        return clh::Events();
    };
    trial.check = [=, &problem] {
        return harness::Verdict{host::compare(result(), problem.transformed)};
    };
    trial.arrays = [=, &problem] {
        return harness::Arrays{{"input", host::encode_npy(problem.input)},
                               {"output", host::encode_npy(result())}};
    };
    trial.work = {2.0 * static_cast<double>(problem.bytes()), "B"};  // there and back
    return trial;
}
