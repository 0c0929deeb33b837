#include "host/files.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "host/error.hpp"
#include "host/text.hpp"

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

// Renaming onto a link would replace the link, so it is followed.
fs::path real_target(const std::string& path) {
    std::error_code error;
    fs::path target = fs::weakly_canonical(fs::absolute(fs::u8path(path), error), error);
    if (error) fail("write", path, error.message());
    return target;
}

// In the same folder, because a rename is atomic only within one file system. The name is short,
// since the target's own may be as long as a name can be.
fs::path temporary_beside(const fs::path& target) {
    return target.parent_path() / (std::to_string(std::random_device()()) + ".part");
}

std::error_code write_and_rename(const fs::path& target, std::string_view bytes) {
    const fs::path temporary = temporary_beside(target);
    std::error_code ignored;
    std::error_code error = write_directly(temporary, bytes);
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
    if (!error) fs::rename(temporary, target, error);
    fs::remove(temporary, ignored);
    return error;
}

std::string similar_file(const fs::path& missing) {
    std::vector<std::string> names;
    std::error_code error;
    const fs::path folder = missing.has_parent_path() ? missing.parent_path() : ".";
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        names.push_back(entry->path().filename().u8string());
    }
    std::sort(names.begin(), names.end());
    return suggestion(missing.filename().u8string(), names);
}

}  // namespace

std::uint64_t file_size(const std::string& path) {
    const fs::path file = fs::u8path(path);
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        throw InputError("Cannot read " + path + ": there is no such file." + similar_file(file));
    }
    if (fs::is_directory(status)) fail("read", path, "it is a folder");
    if (fs::is_other(status))
        fail("read", path, "it is a pipe or a device. Save it as a file first");
    const std::uint64_t size = fs::file_size(file, error);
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
    const fs::path file = fs::u8path(path);
    std::error_code error;
    // A device or a pipe cannot be replaced, only written to.
    error = fs::is_other(file, error) ? write_directly(file, bytes)
                                      : write_and_rename(real_target(path), bytes);
    if (error) fail("write", path, error.message());
}

void require_writable_place(const std::string& path) {
    const fs::path file = fs::u8path(path);
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) fail("write", path, "it is a folder");
    if (file.has_parent_path() && !fs::is_directory(file.parent_path(), ignored)) {
        fail("write", path, "there is no folder " + file.parent_path().u8string());
    }
    const fs::file_status status = fs::status(file, ignored);
    if (fs::is_other(status)) return;
    // A rename would replace a protected file without asking.
    if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none) {
        fail("write", path, "it is read-only");
    }
    // Only trying tells: permissions know nothing of a read-only disk.
    const fs::path probe = temporary_beside(real_target(path));
    const std::error_code error = write_directly(probe, "");
    fs::remove(probe, ignored);
    if (error) fail("write", path, error.message());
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
