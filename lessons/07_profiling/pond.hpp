// The problem: a drop falls into a pond that has a wall with two slits.
#pragma once

#include "harness/harness.hpp"

struct Scene {
    size_t width;
    size_t height;
    size_t frames;
    size_t steps_per_frame;
    std::uint64_t seed;

    size_t cells() const { return width * height; }
};

// The arrays are made on first use, so that a device can refuse the size before that.
class Pond : public Scene {
public:
    explicit Pond(const Scene& scene) : Scene(scene) {}

    const std::vector<float>& start() const;      // the heights at first; the water is at rest
    const std::vector<float>& stiffness() const;  // 0 in the wall
    // What the host computes: `count` frames, `steps` time steps apart.
    std::vector<float> simulate(size_t count, size_t steps) const;
    const std::vector<float>& expected_film() const;

    // What --dump saves: the inputs, and `film`, which is a whole number of frames.
    harness::Arrays arrays(const std::vector<float>& film) const;

private:
    mutable std::vector<float> start_;
    mutable std::vector<float> stiffness_;
    mutable std::vector<float> film_;
};

harness::Loaded load_pond(const harness::Request& request);
const Pond& pond_of(const harness::Setup& setup);

// The pond on the device.
class Simulation {
public:
    Simulation(const harness::Setup& setup, const clh::Program& program);

    // Back to the start. It blocks.
    void rewind();
    // Enqueues one time step.
    clh::Event advance(cl_command_queue queue, const clh::Events& wait_for = {});
    // Where the latest step that was enqueued leaves its result.
    const clh::Buffer<float>& now() const { return heights_[steps_taken_ % 2]; }

private:
    const Pond* pond_;
    clh::Queue queue_;
    std::vector<clh::Buffer<float>> heights_;  // two, which swap roles at every step
    std::vector<clh::Launch> launches_;        // one for each way round
    size_t steps_taken_ = 0;
};
