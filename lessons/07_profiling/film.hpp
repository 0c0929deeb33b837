// The host's memory for all the frames of a run, one after another.
#pragma once

#include "pond.hpp"

enum class HostMemory { pageable, pinned };

class Film {
public:
    Film(const harness::Setup& setup, HostMemory memory);
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    ~Film();

    float* frame(size_t number) const { return data_ + number * pond_->cells(); }
    std::vector<float> values() const { return {frame(0), frame(pond_->frames)}; }
    void poison() const;
    // "" if every frame is what the host computes, to the bit.
    std::string failure() const;

private:
    const Pond* pond_;
    clh::Queue queue_;
    std::vector<float> pageable_;
    clh::Buffer<float> pinned_;
    float* data_;
};
