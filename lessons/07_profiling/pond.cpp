#include "pond.hpp"

#include <cmath>

namespace {

constexpr size_t most_values = 2'000'000'000;  // the kernel indexes with int

size_t count_of(const harness::Request& request, const std::string& flag, const char* fallback) {
    const std::string text = request.get(flag, fallback);
    const std::vector<size_t> values = host::parse_sizes(text, flag, "N");
    if (values.size() != 1) throw host::InputError(flag + " takes one number, not '" + text + "'.");
    return values[0];
}

// Where a cell lies along a side, from 0 to 1.
double along(size_t cell, size_t side) {
    return (static_cast<double>(cell) + 0.5) / static_cast<double>(side);
}

bool is_wall(double x, double y) {
    const bool is_slit = std::abs(std::abs(y - 0.5) - 0.09) < 0.02;
    return std::abs(x - 0.4) < 0.006 && !is_slit;
}

}  // namespace

const std::vector<float>& Pond::stiffness() const {
    if (!stiffness_.empty()) return stiffness_;
    // Above 0.5 a wave would outrun the four neighbours, and the simulation would blow up.
    for (size_t i = 0; i < cells(); ++i) {
        stiffness_.push_back(is_wall(along(i % width, width), along(i / width, height)) ? 0
                                                                                        : 0.49F);
    }
    return stiffness_;
}

const std::vector<float>& Pond::start() const {
    if (!start_.empty()) return start_;
    // Faint ripples everywhere, so that a mistake shows in cells that the wave has not reached.
    start_ = host::random_floats(cells(), seed, 0);
    const double aspect = static_cast<double>(height) / static_cast<double>(width);
    for (size_t i = 0; i < cells(); ++i) {
        const double x = along(i % width, width) - 0.22;
        const double y = (along(i / width, height) - 0.5) * aspect;
        const double r = std::sqrt(x * x + y * y);
        const double drop = r < 0.2 ? std::exp(-r * r * 300) * std::cos(r * 150) : 0;
        start_[i] = start_[i] / 1024 + static_cast<float>(drop);
    }
    return start_;
}

std::vector<float> Pond::simulate(size_t count, size_t steps) const {
    const std::vector<float>& k = stiffness();
    std::vector<float> now = start();
    std::vector<float> past = start();
    std::vector<float> film;
    film.reserve(count * cells());
    for (size_t step = 1; step <= count * steps; ++step) {
        for (size_t y = 1; y + 1 < height; ++y) {
            for (size_t i = y * width + 1; i + 1 < (y + 1) * width; ++i) {
                const float pull =
                    now[i - 1] + now[i + 1] + now[i - width] + now[i + width] - 4 * now[i];
                past[i] = 2 * now[i] - past[i] + k[i] * pull;
            }
        }
        now.swap(past);
        if (step % steps == 0) film.insert(film.end(), now.begin(), now.end());
    }
    return film;
}

const std::vector<float>& Pond::expected_film() const {
    if (film_.empty()) film_ = simulate(frames, steps_per_frame);
    return film_;
}

harness::Arrays Pond::arrays(const std::vector<float>& film) const {
    return {{"start", host::encode_npy(start(), {height, width})},
            {"stiffness", host::encode_npy(stiffness(), {height, width})},
            {"film", host::encode_npy(film, {film.size() / cells(), height, width})}};
}

harness::Loaded load_pond(const harness::Request& request) {
    const std::string text = request.get("--size", "480x320");
    const std::vector<size_t> sides = host::parse_sizes(text, "--size", "N or WxH");
    if (sides.size() > 2) throw host::InputError("--size takes N or WxH, not '" + text + "'.");
    const Scene scene{sides.front(), sides.back(), count_of(request, "--frames", "24"),
                      count_of(request, "--steps-per-frame", "16"), request.seed};
    const std::string size = host::shape_text({scene.width, scene.height});
    if (scene.cells() > most_values / scene.frames) {
        throw host::InputError(std::to_string(scene.frames) + " frames of " + size +
                               " are more than " + std::to_string(most_values) +
                               " values. Try a smaller --size or fewer --frames.");
    }
    constexpr size_t most_steps = 1'000'000;  // the host keeps an event for each
    if (scene.steps_per_frame > most_steps / scene.frames) {
        throw host::InputError("--frames times --steps-per-frame may be at most " +
                               std::to_string(most_steps) + ".");
    }
    return {std::make_shared<Pond>(scene), size};
}

const Pond& pond_of(const harness::Setup& setup) {
    return *setup.problem<std::shared_ptr<Pond>>();
}

Simulation::Simulation(const harness::Setup& setup, const clh::Program& program)
    : pond_(&pond_of(setup)),
      queue_(setup.queue()),
      heights_{{setup.runtime(), pond_->cells()}, {setup.runtime(), pond_->cells()}} {
    const clh::Buffer<float> stiffness(setup.runtime(), pond_->stiffness());
    for (size_t now = 0; now < 2; ++now) {
        clh::Kernel kernel(program, "advance");
        kernel.set_args(static_cast<int>(pond_->width), static_cast<int>(pond_->height), stiffness,
                        heights_[now], heights_[1 - now]);
        launches_.emplace_back(kernel, clh::Range{pond_->width, pond_->height}, setup.local());
    }
    rewind();
}

void Simulation::rewind() {
    for (const clh::Buffer<float>& each : heights_) each.write(queue_, pond_->start());
    steps_taken_ = 0;
}

clh::Event Simulation::advance(cl_command_queue queue, const clh::Events& wait_for) {
    return launches_[steps_taken_++ % 2].enqueue(queue, wait_for);
}
