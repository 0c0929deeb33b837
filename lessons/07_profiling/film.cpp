#include "film.hpp"

Film::Film(const harness::Setup& setup, HostMemory memory)
    : pond_(&pond_of(setup)), queue_(setup.queue()) {
    const size_t count = pond_->frames * pond_->cells();
    if (memory == HostMemory::pageable) {
        pageable_.resize(count);
        data_ = pageable_.data();
        return;
    }
    // As in lesson 05: no kernel sees this buffer. It makes the driver allocate our array.
    pinned_ = clh::Buffer<float>(setup.runtime(), count, CL_MEM_ALLOC_HOST_PTR);
    data_ = static_cast<float*>(CL_CREATE(clEnqueueMapBuffer, queue_, pinned_, CL_TRUE,
                                          CL_MAP_READ | CL_MAP_WRITE, 0, pinned_.bytes(), 0,
                                          nullptr, nullptr));
}

Film::~Film() {
    if (pinned_.size() > 0) clEnqueueUnmapMemObject(queue_, pinned_, data_, 0, nullptr, nullptr);
    clFinish(queue_);  // after an error, a read may still be on its way here
}

void Film::poison() const {
    std::fill(frame(0), frame(pond_->frames), host::poison<float>());
}

std::string Film::failure() const {
    const std::vector<float>& expected = pond_->expected_film();
    if (std::equal(expected.begin(), expected.end(), data_)) return "";
    return host::compare(values(), expected, 0, {pond_->frames, pond_->height, pond_->width});
}
