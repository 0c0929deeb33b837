// The `at` of a body that runs on the CPU: a place in a tile. It stands on Ops::lanes neighbouring
// pixels at once. `Checks` sees every access first.
#pragma once

#include "portable/tile.hpp"
#include "portable/values.hpp"

// A body is many small functions. Unless all are inlined, its variables live in memory.
#ifdef __GNUC__
#define PORTABLE_INLINE_ALL __attribute__((flatten))
#else
#define PORTABLE_INLINE_ALL
#endif

namespace portable {

template <class Ops, class Checks>
class Cursor {
public:
    using Float = Real<Ops>;
    using Int = int;  // the same in every lane

    Cursor(const Kernel& kernel, const Tile& tile, int x, int y, int component)
        : checks_(kernel), tile_(tile), x_(x), y_(y), component_(component) {}

    Float x() const { return position(tile_.bounds.left + x_, Axis::x); }
    Float y() const { return position(tile_.bounds.top + y_, Axis::y); }
    int components(Input image) const { return tile_.views[image.slot].components; }
    int components(Output image) const { return tile_.views[image.slot].components; }

    Float operator[](FloatParameter p) const { return tile_.parameters[p.slot].value; }
    Int operator[](IntParameter p) const {
        return static_cast<int>(tile_.parameters[p.slot].value);
    }
    Float real(Int whole) const { return static_cast<float>(whole); }
    Variable<Ops> variable(const char* /*name*/, Float first) const {
        return Variable<Ops>(first.raw());
    }

    Float read(Input image, Int dx = 0, Int dy = 0) const {
        const View& view = tile_.views[image.slot];
        checks_.read(view, image.component, dx, dy);
        return Float::of(Ops::load(address(view, x_ + dx, y_ + dy, image.component)));
    }

    Float read_along(Input image, Int offset) const {
        const View& view = tile_.views[image.slot];
        checks_.pattern(view, Pattern::range_1d);
        return view.use->access.axis == Axis::x ? read(image, offset, 0) : read(image, 0, offset);
    }

    Float read_at(Input image, Float x, Float y) const {
        const View& view = tile_.views[image.slot];
        float xs[Ops::lanes], ys[Ops::lanes], values[Ops::lanes];
        Ops::store(xs, coordinate(x).raw());
        Ops::store(ys, coordinate(y).raw());
        for (int lane = 0; lane < Ops::lanes; ++lane) {
            const int column = static_cast<int>(xs[lane]), row = static_cast<int>(ys[lane]);
            checks_.read_at(view, image.component, column, row);
            values[lane] = view.sample(column, row, chosen(image.component));
        }
        return Float::of(Ops::load(values));
    }

    void write(Output image, Float value) const {
        const View& view = tile_.views[image.slot];
        checks_.write(view, image.component);
        Ops::store(address(view, x_, y_, image.component), with_one_nan(value).raw());
    }

    void report(Result result, Float value) const {
        checks_.report();
        Ops::store(address(tile_.views[result.slot], x_, 0, -1), with_one_nan(value).raw());
    }

    template <class Body>
    void loop(Int first, Int last, const Body& body) const {
        for (int i = first; i <= last; ++i) body(i);
    }

    template <class Body>
    void roll(const Body& body) {
        checks_.begin_roll();
        const bool along_x = tile_.lane_axis == Axis::y;
        const int length = along_x ? tile_.bounds.width() : tile_.bounds.height();
        for (int i = 0; i < length; ++i) {
            body();
            x_ += along_x ? 1 : 0;
            y_ += along_x ? 0 : 1;
        }
        checks_.end_roll();
    }

private:
    int chosen(int component) const { return component < 0 ? component_ : component; }

    float* address(const View& view, int x, int y, int component) const {
        return view.first +
               (x * view.step_x + y * view.step_y + chosen(component) * view.step_component);
    }

    Float position(int first, Axis axis) const {
        static constexpr float lane_numbers[most_lanes] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                           8, 9, 10, 11, 12, 13, 14, 15};
        if (axis != tile_.lane_axis) return real(first);
        return real(first) + Float::of(Ops::load(lane_numbers));
    }

    Checks checks_;
    const Tile& tile_;
    int x_;  // from the tile's top left
    int y_;
    int component_;
};

// Runs the body of K at each pixel of a tile, or at the start of each of its lines.
template <class K, class Ops, class Checks>
PORTABLE_INLINE_ALL void run_tile(const Kernel& kernel, const Tile& tile) {
    const bool across = tile.lane_axis == Axis::x;
    const int breadth = across ? tile.bounds.width() : tile.bounds.height();
    const int rows = kernel.kind() == Kind::computation ? tile.bounds.height() : 1;
    for (int component = 0; component < tile.passes; ++component) {
        for (int row = 0; row < rows; ++row) {
            for (int i = 0; i < breadth; i += Ops::lanes) {
                Cursor<Ops, Checks> at(kernel, tile, across ? i : 0, across ? row : i, component);
                static_cast<const K&>(kernel).run(at);
            }
        }
    }
}

}  // namespace portable
