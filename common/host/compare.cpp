#include "host/compare.hpp"

#include "host/text.hpp"

namespace host {

std::string Comparison::failure() const {
    if (wrong_ == 0) return "";
    return std::to_string(wrong_) + " of " + std::to_string(compared_) +
           " elements are wrong; the first is " + first_;
}

void Comparison::describe_first(size_t index, double actual, double expected, double tolerance,
                                bool unwritten) {
    std::vector<std::string> place(shape_.size());
    for (size_t d = shape_.size(); d-- > 0; index /= shape_[d]) {
        place[d] = std::to_string(index % shape_[d]);
    }
    first_ = "[" + join(place, ", ") +
             "]: " + (unwritten ? "never written" : "got " + number_text(actual, 9)) +
             ", expected " + number_text(expected, 9);
    if (tolerance > 0) first_ += " within " + number_text(tolerance, 2);
}

}  // namespace host
