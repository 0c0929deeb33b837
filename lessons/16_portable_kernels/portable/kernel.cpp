#include "portable/kernel.hpp"

#include <cmath>

#include "host/text.hpp"
#include "portable/device.hpp"

namespace portable {
namespace {

constexpr int longest_reach = 1024;

}  // namespace

Offset operator-(Offset offset) {
    offset.constant = -offset.constant;
    offset.sign = -offset.sign;
    return offset;
}

Offset operator+(Offset offset, int more) {
    offset.constant += more;
    return offset;
}

Access point() {
    return {};
}

Access range_1d(Axis axis, Offset first, Offset last) {
    if (axis == Axis::x) return {Pattern::range_1d, first, 0, last, 0, axis};
    return {Pattern::range_1d, 0, first, 0, last, axis};
}

Access range_2d(Offset left, Offset top, Offset right, Offset bottom) {
    return {Pattern::range_2d, left, top, right, bottom};
}

Access random_access() {
    return {Pattern::random};
}

void require_identifier(const Kernel& kernel, const std::string& name) {
    const std::string letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (name.find_first_of(letters) != 0 ||
        name.find_first_not_of(letters + "0123456789_") != std::string::npos) {
        kernel.fail("the name '" + name + "' must be a letter and then letters, digits or _.");
    }
}

Kernel::Kernel(const char* name, Kind kind, Granularity granularity, Axis axis)
    : name_(name), kind_(kind), granularity_(granularity), axis_(axis) {
    require_identifier(*this, name_);
    if (kind != Kind::rolling && axis != Axis::y) fail("only a rolling kernel chooses an axis.");
}

void Kernel::fail(const std::string& message) const {
    throw Error(name_ + ": " + message);
}

void Kernel::require_new(const std::string& name) const {
    require_identifier(*this, name);
    const auto same = [&](const auto& declared) { return declared.name == name; };
    if (std::any_of(parameters_.begin(), parameters_.end(), same) ||
        std::any_of(uses_.begin(), uses_.end(), same)) {
        fail("'" + name + "' is declared twice.");
    }
}

FloatParameter Kernel::parameter(const char* name, float fallback) {
    require_new(name);
    parameters_.push_back({name, false, fallback});
    return {static_cast<int>(parameters_.size()) - 1};
}

IntParameter Kernel::parameter(const char* name, int fallback) {
    const int slot = parameter(name, 0.0f).slot;
    parameters_.back().whole = true;
    set(name, static_cast<float>(fallback));
    return {slot};
}

int Kernel::add(const ImageUse& use) {
    require_new(use.name);
    uses_.push_back(use);
    return static_cast<int>(uses_.size()) - 1;
}

Input Kernel::input(const char* name, const Access& access, Edge edge, float outside) {
    return {add({name, Role::input, access, edge, outside})};
}

Output Kernel::output(const char* name) {
    if (kind_ == Kind::reduction) fail("a reduction has results, not outputs.");
    return {add({name, Role::output})};
}

Result Kernel::result(const char* name, Merge merge) {
    if (kind_ != Kind::reduction) fail("only a reduction has results; declare an output.");
    return {add({name, Role::result, point(), Edge::none, 0, merge})};
}

void Kernel::set(const std::string& parameter, float value) {
    std::vector<std::string> known;
    for (Parameter& each : parameters_) {
        known.push_back(each.name);
        if (each.name != parameter) continue;
        if (each.whole && !(value == std::floor(value) && std::abs(value) <= farthest_coordinate)) {
            fail(parameter + " takes a whole number within " + std::to_string(farthest_coordinate) +
                 " of zero, not " + host::number_text(value, 7) + ".");
        }
        each.value = value;
        return;
    }
    fail(host::unknown_choice("parameter", parameter, known));
}

Bounds Kernel::reach(size_t slot) const {
    const auto value = [&](const Offset& offset) {
        if (offset.sign == 0) return offset.constant;
        return offset.constant + offset.sign * static_cast<int>(parameters_[offset.slot].value);
    };
    const Access& access = uses_[slot].access;
    const Bounds reach{value(access.left), value(access.top), value(access.right) + 1,
                       value(access.bottom) + 1};
    const Bounds allowed{-longest_reach, -longest_reach, longest_reach + 1, longest_reach + 1};
    if (reach.empty() || !allowed.contains(reach)) {
        fail("'" + uses_[slot].name + "' has the range (" + std::to_string(reach.left) + ", " +
             std::to_string(reach.top) + ") to (" + std::to_string(reach.right - 1) + ", " +
             std::to_string(reach.bottom - 1) + "). A range runs upwards, and stays within " +
             std::to_string(longest_reach) + " pixels.");
    }
    return reach;
}

}  // namespace portable
