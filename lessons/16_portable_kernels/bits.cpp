#include "bits.hpp"

#include <cstring>

#include "cl_helper/runtime.hpp"

using portable::current_cpu;
using portable::Image;

std::string hash_of(const Image& image) {
    const Image here = image.on(current_cpu());
    const std::uint8_t* bytes = here.bytes();
    const size_t count = here.description().bytes();
    std::uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < count; ++i) hash = (hash ^ bytes[i]) * 0x100000001B3;
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[(hash >> shift) & 15];
    return text;
}

size_t differing_pixels(const Image& a, const Image& b) {
    const Image first = a.on(current_cpu()), second = b.on(current_cpu());
    const size_t all = a.description().bytes(), size = a.description().value_bytes();
    if (std::memcmp(first.bytes(), second.bytes(), all) == 0) return 0;
    const size_t plane = all / a.description().components;
    size_t count = 0;
    for (size_t pixel = 0; pixel < plane; pixel += size) {
        bool differs = false;
        for (size_t at = pixel; at < all; at += plane) {
            differs = differs || std::memcmp(first.bytes() + at, second.bytes() + at, size) != 0;
        }
        count += differs ? 1 : 0;
    }
    return count;
}

void poison(const Image& image, bool first_round) {
    // As a float, 0xFFFFFFFF is a NaN that the framework never stores.
    const bool floats = image.description().type == portable::PixelType::float32;
    const cl_uchar byte = floats ? 0xFF : first_round ? 0xA5 : 0x5A;
    if (image.device().is_host()) {
        std::memset(image.bytes(), byte, image.description().bytes());
        return;
    }
    CL_CHECK(clEnqueueFillBuffer(image.device().runtime().queue, image.memory(), &byte, 1, 0,
                                 image.description().bytes(), 0, nullptr, nullptr));
}
