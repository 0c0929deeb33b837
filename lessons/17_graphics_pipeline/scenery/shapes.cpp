#include "scenery/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace gfx {
namespace {

float dot(float4 a, float4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

float4 cross(float4 a, float4 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0};
}

float4 trefoil(float angle) {
    return {std::sin(angle) + 2 * std::sin(2 * angle), 2 * std::cos(2 * angle) - std::cos(angle),
            -1.2F * std::sin(3 * angle), 0};
}

}  // namespace

float4 unit(float4 direction) {
    return 1 / std::sqrt(dot(direction, direction)) * direction;
}

float4 operator*(const Matrix& m, float4 v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v), dot(m.w, v)};
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    const auto row = [&](float4 r) { return r.x * b.x + r.y * b.y + r.z * b.z + r.w * b.w; };
    return {row(a.x), row(a.y), row(a.z), row(a.w)};
}

Matrix look_at(float4 eye, float4 centre) {
    const float4 back = unit(eye - centre);
    const float4 right = unit(cross({0, 1, 0}, back));
    const auto row = [&](float4 axis) { return float4{axis.x, axis.y, axis.z, -dot(axis, eye)}; };
    return {row(right), row(cross(back, right)), row(back), identity.w};
}

Matrix perspective(float zoom, Size size) {
    const float nearest = 1;
    const float farthest = 100;
    const float range = nearest - farthest;
    return {{zoom * static_cast<float>(size.height) / static_cast<float>(size.width), 0, 0, 0},
            {0, -zoom, 0, 0},
            {0, 0, (nearest + farthest) / range, 2 * nearest * farthest / range},
            {0, 0, -1, 0}};
}

float4 rgb(unsigned code) {
    const auto channel = [&](int shift) { return static_cast<float>((code >> shift) & 255) / 255; };
    return {channel(16), channel(8), channel(0), 1};
}

float4 gradient(const std::vector<unsigned>& stops, float t) {
    const float place = (t > 0 ? std::min(t, 1.0F) : 0) * static_cast<float>(stops.size() - 1);
    const size_t before = std::min(static_cast<size_t>(place), stops.size() - 2);
    return mix(rgb(stops[before]), rgb(stops[before + 1]), place - static_cast<float>(before));
}

Mesh surface(int columns, int rows, const std::function<Vertex(float u, float v)>& vertex_at) {
    Mesh grid;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            grid.push_back(vertex_at(static_cast<float>(column) / static_cast<float>(columns),
                                     static_cast<float>(row) / static_cast<float>(rows)));
        }
    }
    Mesh mesh;
    for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
            for (const int corner : {0, 1, 3, 0, 3, 2}) {
                mesh.push_back(grid[(row + corner / 2) * (columns + 1) + column + corner % 2]);
            }
        }
    }
    return mesh;
}

Mesh ball(float4 centre, float radius, float4 colour, int detail) {
    return surface(2 * detail, detail, [&](float u, float v) {
        const float across = std::sin(pi * v);
        const float4 normal{across * std::cos(2 * pi * u), std::cos(pi * v),
                            across * std::sin(2 * pi * u), 0};
        const float4 in_texture{0.3F * normal.x + centre.x, 0.3F * normal.y + centre.z};
        return Vertex{centre + radius * normal, colour, normal, in_texture};
    });
}

Mesh knot(float4 centre, float scale, const std::vector<unsigned>& colours, int detail) {
    return surface(8 * detail, detail, [&](float u, float v) {
        const float4 here = trefoil(2 * pi * u);
        const float4 along = unit(trefoil(2 * pi * u + 0.01F) - trefoil(2 * pi * u - 0.01F));
        const float4 side = unit(cross(along, {0, 0, 1}));
        const float4 normal =
            std::cos(2 * pi * v) * side + std::sin(2 * pi * v) * cross(along, side);
        return Vertex{centre + scale * (here + 0.62F * normal), gradient(colours, u), normal, {}};
    });
}

Mesh edges_of(const Mesh& triangles) {
    Mesh lines;
    for (size_t i = 0; i < triangles.size(); ++i) {
        lines.push_back(triangles[i]);
        lines.push_back(triangles[i % 3 == 2 ? i - 2 : i + 1]);
    }
    return lines;
}

int detail_for(Size size) {
    return std::clamp(size.height / 20, 3, 64);
}

}  // namespace gfx
