#include "convolution/filters.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "host/error.hpp"
#include "host/files.hpp"
#include "host/random.hpp"
#include "host/text.hpp"

namespace convolution {
namespace {

using host::Filter;
using host::InputError;

Filter box(size_t width, size_t height) {
    const float weight = 1.0F / static_cast<float>(width * height);
    return {width, height, std::vector<float>(width * height, weight)};
}

// A row of Pascal's triangle, scaled to add up to 1: the discrete form of the bell curve.
std::vector<double> binomial(size_t count) {
    std::vector<double> row(count);
    row[0] = 1;
    for (size_t round = 1; round < count; ++round) {
        for (size_t i = round; i > 0; --i) row[i] = (row[i] + row[i - 1]) / 2;
        row[0] /= 2;
    }
    return row;
}

Filter gaussian(size_t width, size_t height) {
    Filter filter{width, height, {}};
    const std::vector<double> row = binomial(width);
    for (const double down : binomial(height)) {
        for (const double across : row) filter.weights.push_back(static_cast<float>(down * across));
    }
    return filter;
}

// The average along a diagonal, as if the camera had moved.
Filter motion_blur(size_t width, size_t height) {
    Filter filter{width, height, std::vector<float>(width * height)};
    const size_t length = std::max(width, height);
    for (size_t i = 0; i < length; ++i) {
        filter.weights[i * height / length * width + i * width / length] =
            1.0F / static_cast<float>(length);
    }
    return filter;
}

// For timing: nothing for a kernel to profit from. There are no zeros and no symmetry, and every
// weight needs its last bit. Some weights are negative, and together they make about 1.
Filter dense(size_t width, size_t height) {
    Filter filter{width, height, host::random_floats(width * height, 1, 0)};
    for (float& weight : filter.weights) {
        weight = (1.0F + 1.5F * weight) / static_cast<float>(width * height);
        std::uint32_t bits = 0;
        std::memcpy(&bits, &weight, sizeof(bits));
        bits |= 1U;
        std::memcpy(&weight, &bits, sizeof(bits));
    }
    return filter;
}

// An uneven blur, as if the camera had trembled: as dense, but the weights add up to 1, so the
// picture keeps its brightness.
Filter shake(size_t width, size_t height) {
    Filter filter{width, height, host::random_floats(width * height, 1, 0)};
    for (float& weight : filter.weights) weight += 1.0F;
    const double total = std::accumulate(filter.weights.begin(), filter.weights.end(), 0.0);
    for (float& weight : filter.weights) weight = static_cast<float>(weight / total);
    return filter;
}

struct Named {
    std::string name;
    Filter usual;
    Filter (*of_size)(size_t width, size_t height) = nullptr;
    bool yields_to_file = false;  // scripts may already use the name for a file of their own
};

std::vector<Named> named_filters() {
    return {
        {"identity", {1, 1, {1}}},
        {"box", box(3, 3), box},
        {"gaussian", gaussian(5, 5), gaussian},
        {"sharpen", {3, 3, {0, -1, 0, -1, 5, -1, 0, -1, 0}}},
        {"motion_blur", motion_blur(9, 9), motion_blur},
        {"horizontal_gradient", {3, 3, {-1, 0, 1, -2, 0, 2, -1, 0, 1}}},
        {"vertical_gradient", {3, 3, {-1, -2, -1, 0, 0, 0, 1, 2, 1}}},
        {"emboss", {3, 3, {-2, -1, 0, -1, 1, 1, 0, 1, 2}}},
        {"dense", dense(3, 3), dense},
        {"shake", shake(7, 7), shake, true},
    };
}

Filter resized(const Named& named, const std::string& size) {
    if (named.of_size == nullptr) {
        throw InputError("The filter " + named.name + " has one size only. Try --filter " +
                         named.name + ".");
    }
    const std::vector<size_t> sides =
        host::parse_sizes(size, "--filter " + named.name + ":", "N or WxH");
    if (sides.size() > 2 || std::max(sides.front(), sides.back()) > host::longest_filter_side) {
        throw InputError("A filter's size is N or WxH, with sides of at most " +
                         std::to_string(host::longest_filter_side) + ", not '" + size + "'.");
    }
    return named.of_size(sides.front(), sides.back());
}

}  // namespace

std::vector<std::string> filter_names() {
    std::vector<std::string> names;
    for (const Named& named : named_filters()) names.push_back(named.name);
    return names;
}

Filter choose_filter(const std::string& choice) {
    const size_t colon = choice.find(':');
    const std::string name = choice.substr(0, colon);
    for (const Named& named : named_filters()) {
        if (named.name != name || (named.yields_to_file && host::file_exists(choice))) continue;
        return colon == std::string::npos ? named.usual : resized(named, choice.substr(colon + 1));
    }
    const bool looks_like_a_path = choice.find_first_of("./\\") != std::string::npos;
    if (looks_like_a_path || host::file_exists(choice)) return host::read_filter(choice);
    throw InputError(host::unknown_choice("filter", name, filter_names()) +
                     " Or give the path of a filter file.");
}

}  // namespace convolution
