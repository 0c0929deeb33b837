// The `at` of a body that is being turned into OpenCL C. It has the members of a Cursor, but each
// writes down what a Cursor would do.
#pragma once

#include "portable/backend.hpp"
#include "portable/recording.hpp"
#include "portable/values.hpp"

namespace portable {

struct RecordedOps {
    using Raw = Term;
    using Test = Term;

    static Term constant(float value);
    static Term value_of(Term variable);
    static void assign(Term variable, Term value);

    static Term select(Term test, Term yes, Term no);
    static Term sqrt(Term x) { return call("sqrt({})", x); }
    static Term abs(Term x) { return call("fabs({})", x); }
    static Term floor(Term x) { return call("floor({})", x); }

    // The generated program defines these three.
    static Term exponent(Term x) { return call("exponent_of({})", x); }
    static Term mantissa(Term x) { return call("mantissa_of({})", x); }
    static Term power_of_two(Term n) { return call("power_of_two({})", n); }

    static Term call(const char* pattern, Term x);
};

// A whole number that is known only when the kernel runs: a parameter, or a loop's counter.
struct RecordedInt {
    RecordedInt(int constant);
    explicit RecordedInt(Term recorded) : term(recorded) {}
    RecordedInt(const RecordedInt&) = default;
    RecordedInt& operator=(const RecordedInt&) = delete;

    Term term;
    bool is_zero = false;
};
RecordedInt operator+(const RecordedInt& a, const RecordedInt& b);
RecordedInt operator-(const RecordedInt& a, const RecordedInt& b);
RecordedInt operator*(const RecordedInt& a, const RecordedInt& b);
RecordedInt operator-(const RecordedInt& a);

class Recorder {
public:
    using Float = Real<RecordedOps>;
    using Int = RecordedInt;

    explicit Recorder(const Job& job) : job_(job) {}
    std::string text() const { return recording_.text(); }

    Float x() const { return here("(float)x"); }
    Float y() const { return here("(float)y"); }
    int components(Input image) const { return job_.images[image.slot].description().components; }
    int components(Output image) const { return job_.images[image.slot].description().components; }

    Float operator[](FloatParameter p) const { return Float::of(parameter(p.slot)); }
    Int operator[](IntParameter p) const { return Int(parameter(p.slot)); }
    Float real(const Int& whole) const;
    Variable<RecordedOps> variable(const char* name, Float first);

    Float read(Input image, const Int& dx = 0, const Int& dy = 0) const;
    Float read_along(Input image, const Int& offset) const;
    Float read_at(Input image, Float x, Float y) const;
    void write(Output image, Float value) const;
    void report(Result result, Float value) const;

    // The body is called once, however many rounds the loop will make.
    template <class Body>
    void loop(const Int& first, const Int& last, const Body& body) {
        body(open_loop(first, last));
        close_loop();
    }

    template <class Body>
    void roll(const Body& body) {
        open_roll();
        body();
        close_loop();
    }

private:
    static Float here(const char* position);
    Term parameter(int slot) const;
    std::string access(int slot, const char* verb, const char* position, int component) const;
    Int open_loop(const Int& first, const Int& last);
    void open_roll() const;
    static void close_loop();

    const Job& job_;
    Recording recording_;
    int loops_ = 0;
    int variables_ = 0;
};

}  // namespace portable
