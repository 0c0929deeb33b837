#include "host/pictures/stb.hpp"

#include <climits>
#include <new>

#include "host/pictures/pixels.hpp"

// Static, so that the compiler drops what is not called. stb's readers of Netpbm and BMP get
// common files wrong, so they stay out.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_GIF
#define STBI_NO_PNM
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // a false alarm inside stb
#endif
#include <stb_image.h>
#include <stb_image_write.h>

namespace host::pictures {
namespace {

// Memory that stb allocated.
class StbBytes {
public:
    explicit StbBytes(std::uint8_t* bytes) : bytes_(bytes) {}
    StbBytes(const StbBytes&) = delete;
    StbBytes& operator=(const StbBytes&) = delete;
    ~StbBytes() { stbi_image_free(bytes_); }

    const std::uint8_t* get() const { return bytes_; }

private:
    std::uint8_t* bytes_;
};

}  // namespace

Image decode_with_stb(const Cursor& file, size_t channels) {
    const std::string_view bytes = file.all();
    if (bytes.size() > INT_MAX) file.unsupported("a compressed picture of more than 2 GiB");
    int width = 0;
    int height = 0;
    int samples_per_pixel = 0;
    const StbBytes samples(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                                 static_cast<int>(bytes.size()), &width, &height,
                                                 &samples_per_pixel, 0));
    if (samples.get() == nullptr) {
        const char* reason = stbi_failure_reason();
        const std::string why = reason != nullptr ? reason : "bad data";
        if (why == "outofmem") throw std::bad_alloc();
        file.damaged("the decoder reports '" + why + "'");
    }
    return image_from(samples.get(), static_cast<size_t>(samples_per_pixel),
                      static_cast<size_t>(width), static_cast<size_t>(height), channels);
}

std::string encode_png(const Image& image) {
    int size = 0;
    const StbBytes png(stbi_write_png_to_mem(image.pixels.data(), 0, static_cast<int>(image.width),
                                             static_cast<int>(image.height),
                                             static_cast<int>(image.channels), &size));
    if (png.get() == nullptr) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(png.get()), static_cast<size_t>(size)};
}

}  // namespace host::pictures
