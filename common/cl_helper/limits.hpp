// Checks a request against the device before the driver sees it. Drivers answer with a bare
// error code, and some abort the process. Each function throws Unsupported, with the numbers.
#pragma once

#include <string>

#include "cl_helper/device.hpp"
#include "cl_helper/range.hpp"

namespace clh {

// Stops at the largest size_t, so that an absurd count never wraps round to a small size.
template <class T>
constexpr size_t bytes_of(size_t count) {
    return count > SIZE_MAX / sizeof(T) ? SIZE_MAX : count * sizeof(T);
}

// "48 KiB (49152 bytes)"
std::string bytes_text(cl_ulong bytes);

// `who` opens the message: a kernel's file, or the name of a buffer.
void require_buffer(const Device& device, cl_ulong bytes, const std::string& who);
void require_global_memory(const Device& device, cl_ulong bytes, const std::string& who);
void require_local_memory(const Device& device, cl_ulong bytes, const std::string& who);
void require_constant_memory(const Device& device, cl_ulong bytes, const std::string& who);
void require_double(const Device& device, const std::string& who);

// `max_items` is the kernel's own limit, which may be far below the device's.
void require_group(const Device& device, const Range& group, size_t max_items,
                   const std::string& who);

// Halves the longer side of `group` until the device allows it.
Range shrink_to_fit(const Device& device, const Range& group, size_t max_items);

}  // namespace clh
