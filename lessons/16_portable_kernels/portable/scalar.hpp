// The scalar back end: a number is one float, and every access is held to the declaration.
#pragma once

#include <cmath>
#include <cstring>

#include "portable/cursor.hpp"

namespace portable {

struct ScalarOps {
    using Raw = float;
    using Test = bool;
    static constexpr int lanes = 1;

    static float constant(float value) { return value; }
    static float load(const float* from) { return *from; }
    static void store(float* to, float value) { *to = value; }
    static float value_of(float variable) { return variable; }
    static void assign(float& variable, float value) { variable = value; }

    static float select(bool test, float yes, float no) { return test ? yes : no; }
    static float sqrt(float x) { return std::sqrt(x); }
    static float abs(float x) { return std::abs(x); }
    static float floor(float x) { return std::floor(x); }

    // A positive, normal float is mantissa * 2^exponent. Its bits hold the two side by side, with
    // the mantissa from 1 to 2. Counting from root_half_bits moves that range to 0.707 to 1.414.
    static int moved(float x) {
        return static_cast<int>(bits_as<unsigned>(x) - maths::root_half_bits);
    }
    static float exponent(float x) { return static_cast<float>(moved(x) >> 23); }
    static float mantissa(float x) {
        return bits_as<float>((moved(x) & 0x7FFFFF) + maths::root_half_bits);
    }
    // For whole n from -126 to 127. The sum's lowest bits are n + 127, the exponent field of 2^n.
    static float power_of_two(float n) {
        return bits_as<float>(bits_as<unsigned>(n + maths::exponent_bias) << 23);
    }

    template <class To, class From>
    static To bits_as(const From& from) {
        static_assert(sizeof(To) == sizeof(From));
        To to;
        std::memcpy(static_cast<void*>(&to), &from, sizeof(To));
        return to;
    }
};

// Each check is a comparison or two. The messages, in scalar.cpp, are made only on a failure.
class AccessChecks {
public:
    explicit AccessChecks(const Kernel& kernel) : kernel_(kernel) {}

    void read(const View& view, int component, int dx, int dy) const {
        if (!view.reach.contains(dx, dy) || view.first == nullptr) refuse_offset(view, dx, dy);
        place(view, component);
    }
    void read_at(const View& view, int component, int x, int y) const {
        pattern(view, Pattern::random);
        place(view, component);
        if (view.use->edge == Edge::none && view.image && !view.image->bounds().contains(x, y)) {
            refuse_position(view, x, y);
        }
    }
    void write(const View& view, int component) const {
        place(view, component);
        if (kernel_.kind() == Kind::rolling && phase_ != Phase::rolling) refuse_early_write(view);
    }
    void pattern(const View& view, Pattern needed) const {
        if (view.use->access.pattern != needed) refuse_pattern(view, needed);
    }
    void report() const;
    void begin_roll();
    void end_roll() { phase_ = Phase::after; }

private:
    void place(const View& view, int component) const {
        const bool right = kernel_.granularity() == Granularity::pixel
                               ? component >= 0 && component < view.components
                               : component == -1;
        if (!right || phase_ == Phase::after) refuse_place(view, component);
    }
    [[noreturn]] void refuse_offset(const View& view, int dx, int dy) const;
    [[noreturn]] void refuse_place(const View& view, int component) const;
    [[noreturn]] void refuse_pattern(const View& view, Pattern needed) const;
    [[noreturn]] void refuse_position(const View& view, int x, int y) const;
    [[noreturn]] void refuse_early_write(const View& view) const;

    enum class Phase { before, rolling, after };
    const Kernel& kernel_;
    Phase phase_ = Phase::before;
};

// Runs the checked body once, on pixels that belong to no image. Offsets cannot depend on pixel
// values, so this one run finds a stray offset before any back end acts on it.
void rehearse(const Job& job);

}  // namespace portable
