// Exercise 16: an unsharp mask, written once for all back ends.
#include "task.hpp"

#include "portable/portable.hpp"

using namespace portable;

struct UnsharpMask : Kernel {
    UnsharpMask() : Kernel("unsharp_mask", Kind::computation, Granularity::component) {}
    IntParameter radius = parameter("radius", 2);
    FloatParameter amount = parameter("amount", 1.0f);
    FloatParameter threshold = parameter("threshold", 0.0f);
    // The range follows the parameter, so the halo is never wider than it must be.
    Input source = input("source", range_2d(-radius, -radius, radius, radius), Edge::clamped);
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto r = at[radius];
        auto sum = at.variable("sum", 0.0f);
        at.loop(-r, r,
                [&](auto dy) { at.loop(-r, r, [&](auto dx) { sum += at.read(source, dx, dy); }); });
        const auto value = at.read(source);
        const auto detail = value - sum / at.real((2 * r + 1) * (2 * r + 1));
        // Neighbouring lanes may decide differently, so this cannot be an `if`.
        at.write(target, select(abs(detail) > at[threshold], value + at[amount] * detail, value));
    }
};

void sharpen(Backend& backend, const Image& source, const Image& target, int radius, float amount,
             float threshold) {
    UnsharpMask kernel;
    kernel.set("radius", static_cast<float>(radius));
    kernel.set("amount", amount);
    kernel.set("threshold", threshold);
    iterate(backend, kernel, {source, target});
}
