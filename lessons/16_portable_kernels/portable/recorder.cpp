// Names from the kernel get an underscore, so that none can collide with a word of OpenCL C.
#include "portable/recorder.hpp"

#include <cmath>

namespace portable {
namespace {

RecordedInt named(const std::string& name) {
    return RecordedInt(Recording::fixed(Binding::whole, name));
}

}  // namespace

Term RecordedOps::constant(float value) {
    return Recording::fixed(std::signbit(value) ? Binding::prefix : Binding::whole,
                            float_literal(value));
}

Term RecordedOps::value_of(Term variable) {
    return call("{}", variable);
}

void RecordedOps::assign(Term variable, Term value) {
    Recording::statement("{} = {};", {variable, value});
}

Term RecordedOps::select(Term test, Term yes, Term no) {
    return Recording::value("float", Binding::choice, "{} ? {} : {}", {test, yes, no});
}

Term RecordedOps::call(const char* pattern, Term x) {
    return Recording::value("float", Binding::whole, pattern, {x});
}

RecordedInt::RecordedInt(int constant)
    : term(Recording::fixed(constant < 0 ? Binding::prefix : Binding::whole,
                            std::to_string(constant))),
      is_zero(constant == 0) {}

RecordedInt operator+(const RecordedInt& a, const RecordedInt& b) {
    if (b.is_zero) return a;
    return RecordedInt(Recording::fixed(Binding::sum, "{} + {}", {a.term, b.term}));
}

RecordedInt operator-(const RecordedInt& a, const RecordedInt& b) {
    return RecordedInt(Recording::fixed(Binding::sum, "{} - {}", {a.term, b.term}));
}

RecordedInt operator*(const RecordedInt& a, const RecordedInt& b) {
    return RecordedInt(Recording::fixed(Binding::product, "{} * {}", {a.term, b.term}));
}

RecordedInt operator-(const RecordedInt& a) {
    return RecordedInt(Recording::fixed(Binding::prefix, "-{}", {a.term}));
}

Recorder::Float Recorder::here(const char* position) {
    return Float::of(Recording::value("float", Binding::prefix, position));
}

Term Recorder::parameter(int slot) const {
    return named(job_.kernel->parameters()[slot].name + "_").term;
}

Recorder::Float Recorder::real(const Int& whole) const {
    return Float::of(Recording::value("float", Binding::prefix, "(float){}", {whole.term}));
}

Variable<RecordedOps> Recorder::variable(const char* name, Float first) {
    require_identifier(*job_.kernel, name);
    const Term place = named(name + ("_" + std::to_string(++variables_))).term;
    Recording::statement("float {} = {};", {place, first.raw()});
    return Variable<RecordedOps>(place);
}

// "source_read(source_, source_box, POSITION, c, "
std::string Recorder::access(int slot, const char* verb, const char* position,
                             int component) const {
    const std::string name = job_.kernel->uses()[slot].name + "_";
    return name + verb + "(" + name + ", " + name + "box, " + position + ", " +
           (component < 0 ? "c" : std::to_string(component)) + ", ";
}

Recorder::Float Recorder::read(Input image, const Int& dx, const Int& dy) const {
    return Float::of(Recording::value(
        "float", Binding::whole, access(image.slot, "read", "{}, {}", image.component) + "inside)",
        {(named("x") + dx).term, (named("y") + dy).term}));
}

Recorder::Float Recorder::read_along(Input image, const Int& offset) const {
    const bool along_x = job_.kernel->uses()[image.slot].access.axis == Axis::x;
    return along_x ? read(image, offset, 0) : read(image, 0, offset);
}

Recorder::Float Recorder::read_at(Input image, Float x, Float y) const {
    const char* const position = "convert_int({}), convert_int({})";
    return Float::of(Recording::value(
        "float", Binding::whole, access(image.slot, "read", position, image.component) + "false)",
        {coordinate(x).raw(), coordinate(y).raw()}));
}

void Recorder::write(Output image, Float value) const {
    Recording::statement(access(image.slot, "write", "x, y", image.component) + "{});",
                         {value.raw()});
}

void Recorder::report(Result result, Float value) const {
    Recording::statement(access(result.slot, "write", "x, piece", -1) + "{});", {value.raw()});
}

Recorder::Int Recorder::open_loop(const Int& first, const Int& last) {
    const std::string i = "i" + std::to_string(++loops_);
    Recording::statement("for (int " + i + " = {}; " + i + " <= {}; ++" + i + ") {",
                         {first.term, last.term});
    return named(i);
}

void Recorder::open_roll() const {
    Recording::statement(job_.kernel->axis() == Axis::x ? "for (; x < end; ++x) {"
                                                        : "for (; y < end; ++y) {");
    Recording::statement("inside = contains(interior, x, y);");
}

void Recorder::close_loop() {
    Recording::statement("}");
}

}  // namespace portable
