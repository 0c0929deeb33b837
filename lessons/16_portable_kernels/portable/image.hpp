// Pixels on a device. Each component is a plane of its own, row after row, so that neighbouring
// SIMD lanes and neighbouring work-items read neighbouring addresses.
#pragma once

#include <cstdint>
#include <vector>

#include "cl_helper/handle.hpp"
#include "portable/bounds.hpp"
#include "portable/device.hpp"

namespace portable {

// A kernel always sees floats: the bytes 0 to 255 stand for 0 to 1.
enum class PixelType { uint8, float32 };

constexpr int most_components = 4;

inline float from_byte(std::uint8_t byte) {
    return static_cast<float>(byte) * (1.0f / 255.0f);
}

inline std::uint8_t to_byte(float value) {
    const float scaled = (value > 0 ? std::min(value, 1.0f) : 0.0f) * 255.0f + 0.5f;
    return static_cast<std::uint8_t>(scaled);
}

struct Description {
    Bounds bounds;
    int components = 3;
    PixelType type = PixelType::float32;

    size_t count() const {
        return static_cast<size_t>(bounds.width()) * bounds.height() * components;
    }
    size_t value_bytes() const { return type == PixelType::uint8 ? 1 : sizeof(float); }
    size_t bytes() const { return count() * value_bytes(); }
    int index(int x, int y, int component) const {
        return (component * bounds.height() + (y - bounds.top)) * bounds.width() +
               (x - bounds.left);
    }
    std::string text() const;
};

// Copies of an Image share its pixels, as copies of a cl_mem do. `copy` duplicates them.
class Image {
public:
    // The pixels are undefined until they are written.
    explicit Image(const Description& description, const Device& device = current_cpu());
    // `values` as in most files: pixel after pixel, with the components of each together.
    Image(const Description& description, const std::vector<float>& values,
          const Device& device = current_cpu());

    const Description& description() const { return description_; }
    const Bounds& bounds() const { return description_.bounds; }
    const Device& device() const { return device_; }
    bool shares_pixels_with(const Image& other) const {
        return host_ == other.host_ && memory_.get() == other.memory_.get();
    }

    // In the constructor's order, from any device.
    std::vector<float> values() const;
    // This image if it is on `device` already, else a copy there.
    Image on(const Device& device) const;

    // For back ends: the pixels of an image on the CPU, and of one on an OpenCL device.
    float* floats() const { return host_->data(); }
    std::uint8_t* bytes() const { return reinterpret_cast<std::uint8_t*>(floats()); }
    const clh::Memory& memory() const { return memory_; }

    float load(int index) const {
        return description_.type == PixelType::uint8 ? from_byte(bytes()[index]) : floats()[index];
    }
    void store(int index, float value) const {
        if (description_.type == PixelType::uint8) {
            bytes()[index] = to_byte(value);
        } else {
            floats()[index] = value;
        }
    }

private:
    Description description_;
    Device device_;
    std::shared_ptr<std::vector<float>> host_;
    clh::Memory memory_;
};

// Between any two devices. The descriptions must match.
void copy(const Image& from, const Image& to);

// The bounds may differ, but both must contain `region`.
void copy(const Image& from, const Image& to, const Bounds& region);

}  // namespace portable
