#include "host/files.hpp"
#include "host/npy.hpp"
#include "host/pictures/formats.hpp"
#include "host/pictures/stb.hpp"

namespace host {
namespace {

std::string encode_netpbm(const Image& image) {
    std::string bytes = (image.channels == 1 ? "P5\n" : "P6\n") + std::to_string(image.width) +
                        " " + std::to_string(image.height) + "\n255\n";
    return bytes.append(reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size());
}

void require_image_extension(const std::string& path, size_t channels) {
    const std::string extension = extension_of(path);
    const std::string netpbm = channels == 1 ? ".pgm" : ".ppm";
    if (extension != ".png" && extension != netpbm && extension != ".npy") {
        throw InputError("Cannot write " + path + ": the name of a " +
                         (channels == 1 ? "grey" : "colour") + " picture must end in .png, " +
                         netpbm + " or .npy.");
    }
}

}  // namespace

void write_image(const std::string& path, const Image& image) {
    require_image_extension(path, image.channels);
    require_image_size(image.width, image.height, path);
    if ((image.channels != 1 && image.channels != 3) ||
        image.pixels.size() != image.width * image.height * image.channels) {
        throw InputError("Cannot write " + path + ": " + std::to_string(image.pixels.size()) +
                         " bytes are not a grey or colour picture of " +
                         shape_text({image.width, image.height, image.channels}) + ".");
    }
    const std::string extension = extension_of(path);
    if (extension == ".npy") {
        Shape shape{image.height, image.width};
        if (image.channels > 1) shape.push_back(image.channels);
        write_file(path, encode_npy(image.pixels, shape));
    } else if (extension != ".png") {
        write_file(path, encode_netpbm(image));
    } else if (image.pixels.size() <= pictures::most_png_bytes) {
        write_file(path, pictures::encode_png(image));
    } else {
        throw InputError(
            "Cannot write " + path + ": it has " + std::to_string(image.pixels.size()) +
            " bytes of pixels; the limit for PNG is " + std::to_string(pictures::most_png_bytes) +
            ". Write .ppm or .npy instead.");
    }
}

}  // namespace host
