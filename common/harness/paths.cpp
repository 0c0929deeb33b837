#include "harness/paths.hpp"

#include <filesystem>

#include "harness/process.hpp"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace harness {
namespace {

namespace fs = std::filesystem;

fs::path own_file() {
    std::error_code ignored;
#if defined(_WIN32)
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
#elif defined(__APPLE__)
    char name[4096] = {};
    std::uint32_t size = sizeof(name);
    _NSGetExecutablePath(name, &size);
    return fs::weakly_canonical(name, ignored);
#else
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

fs::path installed_root() {
    return own_file().parent_path().parent_path() / "share" / "opencl-course";
}

bool is_installed() {
    std::error_code ignored;
    return fs::exists(installed_root() / "installed.json", ignored);
}

fs::path find_root() {
    const std::string chosen = environment_variable("OPENCL_COURSE_ROOT");
    if (!chosen.empty()) return fs::u8path(chosen);
    if (is_installed()) return installed_root();
    // Looking beside build/bin first keeps a moved or copied checkout on its own kernels.
    fs::path checkout = own_file().parent_path().parent_path().parent_path();
    std::error_code ignored;
    if (fs::exists(checkout / "course.py", ignored)) return checkout;
    return fs::u8path(COURSE_SOURCE_DIR);
}

}  // namespace

std::string resource(const std::string& relative) {
    static const fs::path root = find_root();
    return (root / fs::u8path(relative)).u8string();
}

std::string output_folder() {
    std::string chosen = environment_variable("OPENCL_COURSE_OUTPUT");
    if (!chosen.empty()) return chosen;
    return is_installed() ? "output" : resource("output");
}

std::string executable_path() {
    return own_file().u8string();
}

}  // namespace harness
