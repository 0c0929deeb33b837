// The numbers that a kernel's body computes with. `Ops` says what they really are: one float, a
// SIMD register, or a term of the program being recorded. Only operations whose result IEEE 754
// fixes to the last bit reach `Ops`; the rest are built from those, the same way for all.
#pragma once

#include "portable/maths.hpp"

namespace portable {

// The outcome of a comparison. It may differ from lane to lane, so it is not a bool: use select.
template <class Ops>
struct Condition {
    typename Ops::Test raw;

    friend Condition operator&&(Condition a, Condition b) { return {a.raw && b.raw}; }
    friend Condition operator||(Condition a, Condition b) { return {a.raw || b.raw}; }
    friend Condition operator!(Condition a) { return {!a.raw}; }
};

// A float that never changes. A plain C++ assignment would escape the recording, so it does not
// compile; what must change is a Variable.
template <class Ops>
class Real {
public:
    using Raw = typename Ops::Raw;
    using Test = Condition<Ops>;

    Real(float constant) : raw_(Ops::constant(constant)) {}
    Real(const Real&) = default;
    Real& operator=(const Real&) = delete;  // use at.variable(...)

    static Real of(Raw raw) { return Real(raw, 0); }
    Raw raw() const { return raw_; }

    friend Real operator+(Real a, Real b) { return of(a.raw_ + b.raw_); }
    friend Real operator-(Real a, Real b) { return of(a.raw_ - b.raw_); }
    friend Real operator*(Real a, Real b) { return of(a.raw_ * b.raw_); }
    friend Real operator/(Real a, Real b) { return of(a.raw_ / b.raw_); }
    friend Real operator-(Real a) { return of(-a.raw_); }

    friend Test operator<(Real a, Real b) { return {a.raw_ < b.raw_}; }
    friend Test operator<=(Real a, Real b) { return {a.raw_ <= b.raw_}; }
    friend Test operator==(Real a, Real b) { return {a.raw_ == b.raw_}; }
    friend Test operator>(Real a, Real b) { return b < a; }
    friend Test operator>=(Real a, Real b) { return b <= a; }
    friend Test operator!=(Real a, Real b) { return !(a == b); }

    friend Real sqrt(Real a) { return of(Ops::sqrt(a.raw_)); }
    friend Real abs(Real a) { return of(Ops::abs(a.raw_)); }
    // Adding zero turns -0 into +0, on which ways of rounding down disagree.
    friend Real floor(Real a) { return of(Ops::floor(a.raw_)) + 0.0f; }

    // Hardware disagrees about NaN and -0 here. These give `b` unless `a` wins the comparison.
    friend Real min(Real a, Real b) { return select(a < b, a, b); }
    friend Real max(Real a, Real b) { return select(a > b, a, b); }
    friend Real clamp(Real a, Real low, Real high) { return min(max(a, low), high); }

    friend Real exp(Real a) { return maths::exp<Ops>(a); }
    friend Real log(Real a) { return maths::log<Ops>(a); }
    friend Real pow(Real base, Real power) { return maths::pow<Ops>(base, power); }

private:
    Real(Raw raw, int /*not a constant*/) : raw_(raw) {}
    Raw raw_;
};

// The conditional of a body: `test ? yes : no`, where both sides have been computed.
template <class Ops, class Yes, class No>
Real<Ops> select(Condition<Ops> test, const Yes& yes, const No& no) {
    return Real<Ops>::of(Ops::select(test.raw, Real<Ops>(yes).raw(), Real<Ops>(no).raw()));
}

// A float that can change, and so carry a sum round a loop or along a line.
template <class Ops, class Float = Real<Ops>>  // naming Float brings its operators into view
class Variable {
public:
    explicit Variable(typename Ops::Raw place) : place_(place) {}
    Variable(const Variable&) = delete;  // for its present value, write `Float now = variable;`

    operator Float() const { return Float::of(Ops::value_of(place_)); }

    Variable& operator=(Float value) {
        Ops::assign(place_, value.raw());
        return *this;
    }
    Variable& operator=(const Variable& other) { return *this = Float(other); }  // NOLINT
    Variable& operator+=(Float value) { return *this = *this + value; }
    Variable& operator-=(Float value) { return *this = *this - value; }
    Variable& operator*=(Float value) { return *this = *this * value; }
    Variable& operator/=(Float value) { return *this = *this / value; }

private:
    typename Ops::Raw place_;
};

// Each processor makes its own kind of NaN. Every value is stored through this.
template <class Ops>
Real<Ops> with_one_nan(Real<Ops> value) {
    return select(value == value, value, not_a_number);  // NOLINT(misc-redundant-expression)
}

// Rounded down, and small enough to become an int, even if it was infinite or NaN.
template <class Ops>
Real<Ops> coordinate(Real<Ops> value) {
    return floor(clamp(value, -16777216.0f, 16777216.0f));
}

}  // namespace portable
