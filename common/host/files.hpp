// Whole files in and out. Paths are UTF-8; failures throw InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace host {

std::uint64_t file_size(const std::string& path);

// At most `most` bytes from the start, so that a header can be judged before the rest is read.
std::string read_file(const std::string& path, std::uint64_t most = UINT64_MAX);

// Writes beside `path` and renames, so that a failure leaves the old file whole.
void write_file(const std::string& path, std::string_view bytes);

// Fails now, rather than after the work, if `path` is a folder or is read-only, or if its folder
// is missing or takes no new file.
void require_writable_place(const std::string& path);

void make_folders(const std::string& path);
bool file_exists(const std::string& path);

// In lower case, with the dot: ".png".
std::string extension_of(const std::string& path);

}  // namespace host
