#include "portable/image.hpp"

#include <array>
#include <climits>
#include <cstring>

#include "cl_helper/buffer.hpp"

namespace portable {
namespace {

void require_sound(const Description& description) {
    std::string rule;
    if (description.components < 1 || description.components > most_components) {
        rule = "1 to " + std::to_string(most_components) + " components";
    } else if (description.bounds.empty()) {
        rule = "at least one pixel";
    } else if (!whole_plane.contains(description.bounds)) {
        rule = "coordinates within " + std::to_string(farthest_coordinate) + " of zero";
    } else if (description.count() > INT_MAX) {
        rule = "fewer than 2^31 values";
    }
    if (rule.empty()) return;
    throw Error("An image cannot be " + description.text() + ": it must have " + rule + ".");
}

// Calls `visit` with each value's place among planes and its place among interleaved pixels.
template <class Visit>
void for_each_value(const Description& description, const Visit& visit) {
    const int pixels = description.bounds.width() * description.bounds.height();
    for (int pixel = 0; pixel < pixels; ++pixel) {
        for (int c = 0; c < description.components; ++c) {
            visit(c * pixels + pixel, pixel * description.components + c);
        }
    }
}

// Where a region lies in an image, in the terms of clEnqueue...BufferRect. A plane is a slice.
struct Layout {
    Layout(const Description& image, const Bounds& region)
        : origin{(region.left - image.bounds.left) * image.value_bytes(),
                 static_cast<size_t>(region.top - image.bounds.top), 0},
          size{region.width() * image.value_bytes(), static_cast<size_t>(region.height()),
               static_cast<size_t>(image.components)},
          row(image.bounds.width() * image.value_bytes()),
          plane(row * image.bounds.height()) {}

    size_t offset(size_t y, size_t c) const {
        return c * plane + (origin[1] + y) * row + origin[0];
    }

    std::array<size_t, 3> origin;
    std::array<size_t, 3> size;
    size_t row;
    size_t plane;
};

[[noreturn]] void refuse_copy(const Image& from, const Image& to, const std::string& rule) {
    throw Error("Cannot copy from " + from.description().text() + " to " + to.description().text() +
                ": " + rule + ".");
}

}  // namespace

std::string Bounds::text() const {
    return std::to_string(std::int64_t{right} - left) + "x" +
           std::to_string(std::int64_t{bottom} - top) + " at (" + std::to_string(left) + ", " +
           std::to_string(top) + ")";
}

std::string Description::text() const {
    return bounds.text() + " with " + std::to_string(components) +
           (type == PixelType::uint8 ? " 8-bit" : " float") +
           (components == 1 ? " component" : " components");
}

Image::Image(const Description& description, const Device& device)
    : description_(description), device_(device) {
    require_sound(description);
    if (device.is_host()) {
        host_ = std::make_shared<std::vector<float>>((description.bytes() + 3) / sizeof(float));
    } else {
        memory_ = clh::Buffer<cl_uchar>(device.runtime(), description.bytes()).memory();
    }
}

Image::Image(const Description& description, const std::vector<float>& values, const Device& device)
    : Image(description) {
    if (values.size() != description.count()) {
        throw Error("An image of " + description.text() + " takes " +
                    std::to_string(description.count()) + " values, not " +
                    std::to_string(values.size()) + ".");
    }
    for_each_value(description, [&](int planar, int mixed) { store(planar, values[mixed]); });
    *this = on(device);
}

std::vector<float> Image::values() const {
    const Image here = on(current_cpu());
    std::vector<float> values(description_.count());
    for_each_value(description_, [&](int planar, int mixed) { values[mixed] = here.load(planar); });
    return values;
}

Image Image::on(const Device& device) const {
    if (device == device_) return *this;
    Image there(description_, device);
    copy(*this, there);
    return there;
}

void copy(const Image& from, const Image& to) {
    if (!(from.bounds() == to.bounds())) refuse_copy(from, to, "the bounds must match");
    copy(from, to, from.bounds());
}

void copy(const Image& from, const Image& to, const Bounds& region) {
    if (from.description().components != to.description().components ||
        from.description().type != to.description().type) {
        refuse_copy(from, to, "the components and the pixel type must match");
    }
    if (region.empty() || from.shares_pixels_with(to)) return;
    if (!from.bounds().contains(region) || !to.bounds().contains(region)) {
        refuse_copy(from, to, "both must contain the region " + region.text());
    }
    const Layout source(from.description(), region);
    const Layout target(to.description(), region);
    if (from.device().is_host() && to.device().is_host()) {
        for (size_t c = 0; c < source.size[2]; ++c) {
            for (size_t y = 0; y < source.size[1]; ++y) {
                std::memcpy(to.bytes() + target.offset(y, c), from.bytes() + source.offset(y, c),
                            source.size[0]);
            }
        }
    } else if (from.device().is_host()) {
        CL_CHECK(clEnqueueWriteBufferRect(to.device().runtime().queue, to.memory(), CL_TRUE,
                                          target.origin.data(), source.origin.data(),
                                          source.size.data(), target.row, target.plane, source.row,
                                          source.plane, from.bytes(), 0, nullptr, nullptr));
    } else if (to.device().is_host()) {
        CL_CHECK(clEnqueueReadBufferRect(from.device().runtime().queue, from.memory(), CL_TRUE,
                                         source.origin.data(), target.origin.data(),
                                         source.size.data(), source.row, source.plane, target.row,
                                         target.plane, to.bytes(), 0, nullptr, nullptr));
    } else {
        // Two contexts share no memory, so the pixels travel through the host.
        const Image between({region, to.description().components, to.description().type});
        copy(from, between, region);
        copy(between, to, region);
    }
}

}  // namespace portable
