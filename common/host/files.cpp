#include "host/files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "host/error.hpp"

namespace host {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& action, const std::string& path, const std::string& why) {
    throw InputError("Cannot " + action + " " + path + ": " + why + ".");
}

std::error_code last_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

std::error_code write_directly(const fs::path& file, std::string_view bytes) {
    errno = 0;
    std::ofstream stream(file, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return stream ? std::error_code() : last_error();
}

}  // namespace

std::uint64_t file_size(const std::string& path) {
    std::error_code error;
    const std::uint64_t size = fs::file_size(fs::u8path(path), error);
    if (error) fail("read", path, error.message());
    return size;
}

std::string read_file(const std::string& path, std::uint64_t most) {
    std::string bytes(std::min(file_size(path), most), '\0');
    errno = 0;
    std::ifstream stream(fs::u8path(path), std::ios::binary);
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (!stream) fail("read", path, last_error().message());
    return bytes;
}

void write_file(const std::string& path, std::string_view bytes) {
    require_writable_place(path);
    std::error_code error;
    // Renaming onto a link or a device would replace it, so follow the one and spare the other.
    const fs::path target = fs::weakly_canonical(fs::u8path(path), error);
    if (error) fail("write", path, error.message());
    if (fs::is_other(target, error)) {
        error = write_directly(target, bytes);
    } else {
        fs::path temporary = target;
        temporary += "." + std::to_string(std::random_device()()) + ".part";
        error = write_directly(temporary, bytes);
        if (!error) fs::rename(temporary, target, error);
        std::error_code ignored;
        fs::remove(temporary, ignored);
    }
    if (error) fail("write", path, error.message());
}

void require_writable_place(const std::string& path) {
    const fs::path file = fs::u8path(path);
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) fail("write", path, "it is a folder");
    if (file.has_parent_path() && !fs::is_directory(file.parent_path(), ignored)) {
        fail("write", path, "there is no folder " + file.parent_path().u8string());
    }
}

void make_folders(const std::string& path) {
    std::error_code error;
    fs::create_directories(fs::u8path(path), error);
    if (error) fail("create the folder", path, error.message());
}

bool file_exists(const std::string& path) {
    std::error_code ignored;
    return fs::exists(fs::u8path(path), ignored);
}

std::string extension_of(const std::string& path) {
    std::string extension = fs::u8path(path).extension().u8string();
    for (char& letter : extension) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return extension;
}

}  // namespace host
