#include "host/random.hpp"

#include <random>

namespace host {
namespace {

std::mt19937_64 engine_for(std::uint64_t seed, unsigned stream) {
    std::seed_seq sequence{seed & 0xFFFFFFFFU, seed >> 32, std::uint64_t{stream}};
    return std::mt19937_64(sequence);
}

}  // namespace

std::vector<float> random_floats(size_t count, std::uint64_t seed, unsigned stream) {
    std::mt19937_64 engine = engine_for(seed, stream);
    std::vector<float> values(count);
    std::uint64_t bits = 0;
    for (size_t i = 0; i < count; ++i) {
        bits = i % 2 == 0 ? engine() : bits >> 32;
        // More bits than a float holds, so that small values have full significands too.
        values[i] = static_cast<float>(static_cast<std::int32_t>(bits)) * 0x1.fffffep-32F;
    }
    return values;
}

std::vector<std::uint8_t> random_bytes(size_t count, std::uint64_t seed, unsigned stream) {
    std::mt19937_64 engine = engine_for(seed, stream);
    std::vector<std::uint8_t> values(count);
    std::uint64_t bits = 0;
    for (size_t i = 0; i < count; ++i) {
        bits = i % 8 == 0 ? engine() : bits >> 8;
        values[i] = static_cast<std::uint8_t>(bits);
    }
    return values;
}

}  // namespace host
