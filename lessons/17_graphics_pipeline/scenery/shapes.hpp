// Things to draw, and matrices to place and to view them.
#pragma once

#include <functional>

#include "pipeline/state.hpp"

namespace gfx {

constexpr float pi = 3.14159265F;

inline float4 operator+(float4 a, float4 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
inline float4 operator*(float factor, float4 a) {
    return {factor * a.x, factor * a.y, factor * a.z, factor * a.w};
}
inline float4 operator-(float4 a, float4 b) {
    return a + -1 * b;
}
inline float4 mix(float4 a, float4 b, float t) {
    return a + t * (b - a);
}
float4 unit(float4 direction);

float4 operator*(const Matrix& m, float4 v);
Matrix operator*(const Matrix& a, const Matrix& b);

// For a viewer at `eye` who faces `centre`, with y upwards.
Matrix look_at(float4 eye, float4 centre);

// Sees from distance 1 to 100, and puts what is up into row 0. `zoom` is 1 for a view of 90
// degrees.
Matrix perspective(float zoom, Size size);

// 0xRRGGBB, opaque.
float4 rgb(unsigned code);

// Runs evenly through `stops` as t goes from 0 to 1.
float4 gradient(const std::vector<unsigned>& stops, float t);

// Triangles over a grid of u and v, each from 0 to 1.
Mesh surface(int columns, int rows, const std::function<Vertex(float u, float v)>& vertex_at);

// `detail` is the number of steps round the narrowest part.
Mesh ball(float4 centre, float radius, float4 colour, int detail);
Mesh knot(float4 centre, float scale, const std::vector<unsigned>& colours, int detail);

// The three edges of each triangle, as lines.
Mesh edges_of(const Mesh& triangles);

// Finer meshes for larger pictures.
int detail_for(Size size);

}  // namespace gfx
