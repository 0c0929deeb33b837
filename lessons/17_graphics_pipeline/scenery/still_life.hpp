// The meshes and textures of the step `scene`: a knot and three marbles on a floor, at dusk.
#pragma once

#include "pipeline/frame.hpp"

namespace gfx {

struct StillLife {
    // Their places in the frame.
    enum { sky, floor, knot, marbles, shade };
    enum { dusk, squares, swirls, veins };

    StillLife(Size size, int detail);

    Frame frame;      // with no draws yet
    State view;       // the camera and the light
    float4 to_light;  // in the world
    Matrix mirror;    // turns the world over, about the floor
    Matrix flatten;   // moves each point along the light, down to the floor
};

}  // namespace gfx
