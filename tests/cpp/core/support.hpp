// What the tests of cl_helper, host, the harness and the judge share.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>

#include "cl_helper/cl_helper.hpp"

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)

// The statement must throw `Exception`, with `part` in its message.
#define EXPECT_REFUSED(Exception, statement, part) \
    EXPECT_HAS(::support::message_of<Exception>([&] { statement; }), part)

namespace support {

template <class Exception>
std::string message_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

// With no device this throws, so the test fails and is not skipped.
inline const clh::Runtime& runtime() {
    // Never destroyed: by the time static objects go, a driver may have shut down.
    static const auto* const shared = new clh::Runtime(clh::select_device());
    return *shared;
}

inline clh::Kernel kernel_of(const std::string& source, const std::string& name = "f") {
    return {clh::build_source(runtime(), source, "test.cl"), name};
}

// A new, empty current folder for as long as it lives.
class ScratchFolder {
public:
    ScratchFolder() {
        std::filesystem::create_directory(path_);
        std::filesystem::current_path(path_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::current_path(before_, ignored);
        std::filesystem::remove_all(path_, ignored);
    }

    std::string write(const std::string& name, const std::string& bytes) const {
        const std::filesystem::path file = path_ / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file.u8string();
    }

private:
    std::filesystem::path before_ = std::filesystem::current_path();
    std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                  ("course test " + std::to_string(std::random_device()()));
};

}  // namespace support
