#pragma once

#include <gtest/gtest.h>

#include "host/error.hpp"

// EXPECT_TRUE(refuses([] { ... }, "some words")): an InputError whose message has those words.
template <class Action>
testing::AssertionResult refuses(const Action& action, const std::string& words) {
    try {
        action();
    } catch (const host::InputError& error) {
        const std::string message = error.what();
        if (message.find(words) != std::string::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "'" << words << "' is not in: " << message;
    }
    return testing::AssertionFailure() << "accepted, but expected '" << words << "'";
}
