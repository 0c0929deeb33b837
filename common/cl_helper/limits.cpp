#include "cl_helper/limits.hpp"

#include <algorithm>

namespace clh {
namespace {

void require(cl_ulong bytes, cl_ulong limit, const std::string& who, const char* memory,
             const char* advice) {
    if (bytes <= limit) return;
    throw Unsupported(who + ": needs " + bytes_text(bytes) + " " + memory +
                      "; this device allows " + bytes_text(limit) + ".\n" + advice);
}

}  // namespace

std::string bytes_text(cl_ulong bytes) {
    const std::string exact = std::to_string(bytes) + " bytes";
    cl_ulong amount = bytes;
    std::string unit;
    for (const char* next : {" KiB", " MiB", " GiB", " TiB"}) {
        if (amount < 10240) break;
        amount = (amount / 512 + 1) / 2;  // to the nearest, with no overflow
        unit = next;
    }
    return unit.empty() ? exact : std::to_string(amount) + unit + " (" + exact + ")";
}

void require_buffer(const Device& device, cl_ulong bytes, const std::string& who) {
    require(bytes, device.max_buffer_bytes, who, "in one buffer", "Try a smaller size.");
}

void require_global_memory(const Device& device, cl_ulong bytes, const std::string& who) {
    require(bytes, device.global_bytes, who, "of global memory", "Try a smaller size.");
}

void require_local_memory(const Device& device, cl_ulong bytes, const std::string& who) {
    require(bytes, device.local_bytes, who, "of local memory", "Try a smaller work-group or tile.");
}

void require_constant_memory(const Device& device, cl_ulong bytes, const std::string& who) {
    require(bytes, device.constant_bytes, who, "of constant memory",
            "Data of this size belongs in global memory.");
}

void require_double(const Device& device, const std::string& who) {
    if (device.has_double) return;
    throw Unsupported(who + ": needs double precision (cl_khr_fp64), which this device lacks.");
}

void require_group(const Device& device, const Range& group, size_t max_items,
                   const std::string& who) {
    const std::string start = who + ": work-group " + group.text() + " has ";
    if (group.items() == 0) throw Unsupported(start + "no items.");
    const auto refuse = [&](const std::string& problem) {
        throw Unsupported(start + problem + ".\nTry --local " +
                          shrink_to_fit(device, group, max_items).text(",") + ".");
    };
    if (group.items() > max_items) {
        refuse(std::to_string(group.items()) + " items; this device allows " +
               std::to_string(max_items) + " for this kernel");
    }
    for (unsigned d = 0; d < group.dimensions(); ++d) {
        if (group[d] <= device.max_group_sides.at(d)) continue;
        refuse(std::to_string(group[d]) + " items along dimension " + std::to_string(d) +
               "; this device allows " + std::to_string(device.max_group_sides[d]));
    }
}

Range shrink_to_fit(const Device& device, const Range& group, size_t max_items) {
    std::array<size_t, 3> sides{};
    for (size_t d = 0; d < 3; ++d) sides[d] = std::min(group[d], device.max_group_sides.at(d));
    while (sides[0] * sides[1] * sides[2] > std::max<size_t>(max_items, 1)) {
        // Searching backwards spares dimension 0 in a tie, which is the one that coalesces.
        *std::max_element(sides.rbegin(), sides.rend()) /= 2;
    }
    Range result;
    for (unsigned d = 0; d < group.dimensions(); ++d) result.append(sides[d]);
    return result;
}

}  // namespace clh
