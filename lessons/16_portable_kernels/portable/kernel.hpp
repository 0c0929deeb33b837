// What a kernel declares: its kind, its parameters, and how it uses each image. A kernel derives
// from Kernel, declares these as members, and adds a body:
//
//     template <class At> void run(At& at) const;
#pragma once

#include <string>
#include <vector>

#include "portable/bounds.hpp"

namespace portable {

enum class Kind {
    computation,  // the body runs once for each pixel, in any order
    rolling,      // once for each row or column, and walks along it with at.roll
    reduction,    // once for each piece of a column, and reports values that are then merged
};

enum class Granularity {
    component,  // the body runs for each component by itself
    pixel,      // it runs for all at once, and names them: source[0]
};

enum class Axis { x, y };
enum class Edge { none, clamped, constant };  // what lies outside an image
enum class Merge { sum, minimum, maximum };

// The length of a reduction's pieces. It fixes the order of the additions, and with it the bits.
constexpr int piece_rows = 128;

// The members that a kernel declares are handles: places in the lists that Kernel keeps.
struct FloatParameter {
    int slot;
};
struct IntParameter {
    int slot;
};
struct Input {
    int slot;
    int component = -1;  // the current one
    Input operator[](int chosen) const { return {slot, chosen}; }
};
struct Output {
    int slot;
    int component = -1;
    Output operator[](int chosen) const { return {slot, chosen}; }
};
struct Result {
    int slot;
};

// One end of a range: 2, radius, -radius or radius + 1. It follows when the parameter changes.
struct Offset {
    Offset(int value = 0) : constant(value) {}
    Offset(IntParameter parameter) : slot(parameter.slot), sign(1) {}
    int constant = 0;
    int slot = 0;
    int sign = 0;
};
Offset operator-(Offset offset);
Offset operator+(Offset offset, int more);

enum class Pattern { point, range_1d, range_2d, random };

// Where a body reads, as seen from its own pixel. Ranges include both ends.
struct Access {
    Pattern pattern = Pattern::point;
    Offset left{}, top{}, right{}, bottom{};
    Axis axis = Axis::x;
};
Access point();
Access range_1d(Axis axis, Offset first, Offset last);
Access range_2d(Offset left, Offset top, Offset right, Offset bottom);
Access random_access();

enum class Role { input, output, result };

struct ImageUse {
    std::string name;
    Role role;
    Access access{};
    Edge edge = Edge::none;
    float outside = 0;  // for Edge::constant
    Merge merge = Merge::sum;
};

struct Parameter {
    std::string name;
    bool whole;
    float value;
};

class Kernel {
public:
    const std::string& name() const { return name_; }
    Kind kind() const { return kind_; }
    Granularity granularity() const { return granularity_; }
    Axis axis() const { return axis_; }  // the one that at.roll walks along
    const std::vector<Parameter>& parameters() const { return parameters_; }
    const std::vector<ImageUse>& uses() const { return uses_; }

    void set(const std::string& parameter, float value);

    // The offsets at which image `slot` may be read, with the parameters as they are now.
    Bounds reach(size_t slot) const;

    // Throws an Error that opens with the kernel's name.
    [[noreturn]] void fail(const std::string& message) const;

protected:
    Kernel(const char* name, Kind kind, Granularity granularity, Axis axis = Axis::y);

    FloatParameter parameter(const char* name, float fallback);
    IntParameter parameter(const char* name, int fallback);
    Input input(const char* name, const Access& access = point(), Edge edge = Edge::none,
                float outside = 0);
    Output output(const char* name);
    Result result(const char* name, Merge merge);

private:
    void require_new(const std::string& name) const;
    int add(const ImageUse& use);

    std::string name_;
    Kind kind_;
    Granularity granularity_;
    Axis axis_;
    std::vector<Parameter> parameters_;
    std::vector<ImageUse> uses_;
};

// Names go into generated code, so they must be identifiers.
void require_identifier(const Kernel& kernel, const std::string& name);

}  // namespace portable
