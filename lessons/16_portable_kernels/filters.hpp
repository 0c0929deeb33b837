// The lesson's kernels. Each is written once, and knows nothing of the back end that will run it.
#pragma once

#include "portable/kernel.hpp"
#include "portable/values.hpp"

namespace filters {

using namespace portable;

// No input: the colour comes from the position.
struct Gradient : Kernel {
    Gradient() : Kernel("gradient", Kind::computation, Granularity::pixel) {}
    FloatParameter width = parameter("width", 512.0f);
    FloatParameter height = parameter("height", 512.0f);
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto u = (at.x() + 0.5f) / at[width];
        const auto v = (at.y() + 0.5f) / at[height];
        const auto distance = sqrt((u - 0.5f) * (u - 0.5f) + (v - 0.5f) * (v - 0.5f));
        at.write(target[0], u);
        at.write(target[1], v);
        at.write(target[2], select(distance < 0.5f, 1.0f - 2.0f * distance, 0.0f));
    }
};

struct Invert : Kernel {
    Invert() : Kernel("invert", Kind::computation, Granularity::component) {}
    FloatParameter white = parameter("white", 1.0f);
    Input source = input("source");
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        at.write(target, at[white] - at.read(source));
    }
};

// Moves each component away from the pixel's grey, so it needs all of them at once.
struct Saturation : Kernel {
    Saturation() : Kernel("saturation", Kind::computation, Granularity::pixel) {}
    FloatParameter amount = parameter("amount", 1.8f);
    Input source = input("source");
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto red = at.read(source[0]), green = at.read(source[1]), blue = at.read(source[2]);
        const auto grey = 0.299f * red + 0.587f * green + 0.114f * blue;
        at.write(target[0], grey + at[amount] * (red - grey));
        at.write(target[1], grey + at[amount] * (green - grey));
        at.write(target[2], grey + at[amount] * (blue - grey));
    }
};

// A power below 1 lightens the shadows. Values that are not positive pass through.
struct Gamma : Kernel {
    Gamma() : Kernel("gamma", Kind::computation, Granularity::component) {}
    FloatParameter power = parameter("power", 0.45f);
    Input source = input("source");
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto value = at.read(source);
        at.write(target, select(value > 0.0f, pow(value, at[power]), value));
    }
};

// The mean of a square window.
struct Blur : Kernel {
    Blur() : Kernel("blur", Kind::computation, Granularity::component) {}
    IntParameter radius = parameter("radius", 3);
    Input source = input("source", range_2d(-radius, -radius, radius, radius), Edge::clamped);
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto r = at[radius];
        auto sum = at.variable("sum", 0.0f);
        at.loop(-r, r,
                [&](auto dy) { at.loop(-r, r, [&](auto dx) { sum += at.read(source, dx, dy); }); });
        at.write(target, sum / at.real((2 * r + 1) * (2 * r + 1)));
    }
};

// A fisheye lens. Where a pixel comes from is computed, so no range can be declared.
struct Warp : Kernel {
    Warp() : Kernel("warp", Kind::computation, Granularity::component) {}
    FloatParameter width = parameter("width", 512.0f);
    FloatParameter height = parameter("height", 512.0f);
    FloatParameter bulge = parameter("bulge", 0.6f);
    Input source = input("source", random_access(), Edge::constant, 0.0f);
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto centre_x = 0.5f * (at[width] - 1.0f), centre_y = 0.5f * (at[height] - 1.0f);
        const auto dx = at.x() - centre_x, dy = at.y() - centre_y;
        const auto distance = 2.0f * sqrt(dx * dx + dy * dy) / max(at[width], at[height]);
        const auto zoom = 1.0f + at[bulge] * (distance - 1.0f);
        const auto x = centre_x + zoom * dx, y = centre_y + zoom * dy;

        // Blends the four pixels round (x, y).
        const auto left = floor(x), top = floor(y);
        const auto blend = [](auto a, auto b, auto part) { return a + part * (b - a); };
        const auto along = [&](auto row) {
            return blend(at.read_at(source, left, row), at.read_at(source, left + 1.0f, row),
                         x - left);
        };
        at.write(target, blend(along(top), along(top + 1.0f), y - top));
    }
};

// The mean along one axis, at two reads a pixel whatever the radius: as the window moves on, one
// value enters the sum and one leaves it.
struct RollingBlur : Kernel {
    explicit RollingBlur(Axis along)
        : Kernel("rolling_blur", Kind::rolling, Granularity::component, along) {}
    IntParameter radius = parameter("radius", 3);
    Input source = input("source", range_1d(axis(), -radius, radius), Edge::clamped);
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        const auto r = at[radius];
        auto sum = at.variable("sum", 0.0f);
        at.loop(-r, r - 1, [&](auto offset) { sum += at.read_along(source, offset); });
        at.roll([&] {
            sum += at.read_along(source, r);
            at.write(target, sum / at.real(2 * r + 1));
            sum -= at.read_along(source, -r);
        });
    }
};

struct Totals : Kernel {
    Totals() : Kernel("totals", Kind::reduction, Granularity::component) {}
    Input source = input("source");
    Result total = result("total", Merge::sum);
    Result lowest = result("lowest", Merge::minimum);
    Result highest = result("highest", Merge::maximum);

    template <class At>
    void run(At& at) const {
        auto sum = at.variable("sum", 0.0f);
        auto low = at.variable("low", infinity);
        auto high = at.variable("high", -infinity);
        at.roll([&] {
            const auto value = at.read(source);
            sum += value;
            low = min(value, low);
            high = max(value, high);
        });
        at.report(total, sum);
        at.report(lowest, low);
        at.report(highest, high);
    }
};

// The sum of the squared distances from the mean. `mean` is one pixel, which its clamped edge
// spreads over the whole plane.
struct Spread : Kernel {
    Spread() : Kernel("spread", Kind::reduction, Granularity::component) {}
    Input source = input("source");
    Input mean = input("mean", point(), Edge::clamped);
    Result squares = result("squares", Merge::sum);

    template <class At>
    void run(At& at) const {
        const auto centre = at.read(mean);
        auto sum = at.variable("sum", 0.0f);
        at.roll([&] {
            const auto distance = at.read(source) - centre;
            sum += distance * distance;
        });
        at.report(squares, sum);
    }
};

}  // namespace filters
