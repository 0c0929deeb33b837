#pragma once

#include <cstdint>
#include <vector>

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;  // row after row
};

struct Filter {
    int width = 0;
    int height = 0;
    std::vector<float> weights;  // row after row
};

// The filtered picture at every second pixel, with a mirrored border. See README.md.
Picture halved(const Picture& picture, const Filter& filter);
