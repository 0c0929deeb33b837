#include "harness/process.hpp"

#include <cstdlib>

#if defined(_WIN32)
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>
#endif

namespace harness {

#if defined(_WIN32)

namespace {

std::string to_utf8(const wchar_t* wide) {
    const int bytes = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    std::vector<char> text(bytes + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text.data(), bytes, nullptr, nullptr);
    return text.data();
}

}  // namespace

std::vector<std::string> utf8_arguments(int argc, const char* const* argv) {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    // A test makes up its own arguments, and those are UTF-8 already.
    if (arguments != std::vector<std::string>(__argv + 1, __argv + __argc)) return arguments;

    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (wide == nullptr) return arguments;
    arguments.clear();
    for (int i = 1; i < count; ++i) arguments.push_back(to_utf8(wide[i]));
    LocalFree(wide);
    return arguments;
}

std::string environment_variable(const std::string& name) {
    const wchar_t* value = _wgetenv(std::wstring(name.begin(), name.end()).c_str());
    return value != nullptr ? to_utf8(value) : "";
}

#else

std::vector<std::string> utf8_arguments(int argc, const char* const* argv) {
    if (argc < 1) return {};
    return {argv + 1, argv + argc};
}

std::string environment_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? value : "";
}

#endif

}  // namespace harness
