// Seeded inputs that are the same with every compiler, which <random>'s distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace host {

// Give each operand its own stream, so that a kernel which confuses them fails.
std::vector<float> random_floats(std::size_t count, std::uint64_t seed,
                                 unsigned stream);  // in [-1, 1)
std::vector<std::uint8_t> random_bytes(std::size_t count, std::uint64_t seed, unsigned stream);

}  // namespace host
