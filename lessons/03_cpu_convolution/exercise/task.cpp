// Exercise 03: filter a picture at every second pixel, with a mirrored border. See README.md.
#include "task.hpp"

Picture halved(const Picture& picture, const Filter& filter) {
    Picture out;
    // Your code goes here.
    return out;
}
