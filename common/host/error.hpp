#pragma once

#include <stdexcept>

namespace host {

// A flag or a file is wrong, and the user can mend it. Executables exit with 2.
class InputError : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

}  // namespace host
