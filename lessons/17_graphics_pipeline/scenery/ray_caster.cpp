#include "scenery/ray_caster.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace gfx {
namespace {

using Vector = std::array<double, 4>;

Vector exact(float4 v) {
    return {v.x, v.y, v.z, v.w};
}

double inner(const Vector& a, const Vector& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

Vector times(const Matrix& m, const Vector& v) {
    return {inner(exact(m.x), v), inner(exact(m.y), v), inner(exact(m.z), v), inner(exact(m.w), v)};
}

void add_to(Vector& sum, double weight, const Vector& v) {
    for (size_t i = 0; i < 4; ++i) sum[i] += weight * v[i];
}

double cosine(const Vector& a, const Vector& b) {
    return std::max(inner(a, b) / std::sqrt(inner(a, a) * inner(b, b)), 0.0);
}

Vector lighting(const Vertex& v, const State& state) {
    Vector colour = exact(v.colour);
    if (state.lit == 0) return colour;
    const Vector normal = times(state.to_eye, exact(v.normal));
    const Vector light = exact(state.to_light);
    const double facing = cosine(normal, light);
    const double shine =
        std::pow(cosine(normal, {light[0], light[1], light[2] + 1, 0}), +SHININESS);
    for (size_t i = 0; i < 3; ++i) {
        colour[i] *= exact(state.ambient)[i] + facing * exact(state.light)[i];
        colour[i] = std::min(colour[i] + (facing > 0 ? shine : 0) * exact(state.highlight)[i], 1.0);
    }
    return colour;
}

// Pixel (x / w, y / w), at the place where the pipeline's grid of subpixels puts it.
struct Point {
    double x, y, z, w;
    Vector colour, coordinates;
};

Point seen(const Vertex& v, const State& state, Size size) {
    const auto [x, y, z, w] = times(state.projection, times(state.to_eye, exact(v.position)));
    Point p{(x + w) / 2 * size.width, (y + w) / 2 * size.height, z, w,
            lighting(v, state),       exact(v.coordinates)};
    if (std::abs(x) <= w && std::abs(y) <= w) {
        p.x = std::round(p.x / w * +SUBPIXELS) / +SUBPIXELS * w;
        p.y = std::round(p.y / w * +SUBPIXELS) / +SUBPIXELS * w;
    }
    return p;
}

Vector texture_at(const Texels& texels, const Vector& place) {
    const double x = place[0] * texels.size.width - 0.5;
    const double y = place[1] * texels.size.height - 0.5;
    const auto wrapped = [](double i, int n) {
        return static_cast<size_t>(i - n * std::floor(i / n));
    };
    Vector sum{};
    for (const double row : {std::floor(y), std::floor(y) + 1}) {
        for (const double column : {std::floor(x), std::floor(x) + 1}) {
            const float* t =
                &texels.colours[4 * (wrapped(row, texels.size.height) * texels.size.columns() +
                                     wrapped(column, texels.size.width))];
            add_to(sum, (1 - std::abs(x - column)) * (1 - std::abs(y - row)),
                   {t[0], t[1], t[2], t[3]});
        }
    }
    return sum;
}

bool holds(int test, double a, double b) {
    return std::array{false, (a < b), a == b, a <= b, (a > b), a != b, a >= b, true}.at(test);
}

class Canvas {
public:
    explicit Canvas(const Frame& frame)
        : frame_(frame), depth_(frame.size.pixels(), 1), stencil_(frame.size.pixels()) {
        result.levels.resize(3 * frame.size.pixels());
    }

    void draw(const Draw& draw) {
        result.counts.push_back(0);
        const Mesh& mesh = frame_.meshes[draw.mesh];
        const auto point = [&](size_t i) { return seen(mesh[i], draw.state, frame_.size); };
        for (size_t i = 0; i + 2 < mesh.size(); i += 3) {
            triangle({point(i), point(i + 1), point(i + 2)}, draw);
        }
    }

    Rendering result;

private:
    // The columns or rows worth trying: all, if the triangle reaches behind the viewer.
    static std::pair<int, int> span(const std::array<Point, 3>& p, double Point::*axis,
                                    int pixels) {
        const double nearest = std::min({p[0].w, p[1].w, p[2].w});
        if (nearest <= 0) return {0, std::max({p[0].w, p[1].w, p[2].w}) <= 0 ? 0 : pixels};
        const auto [low, high] =
            std::minmax({p[0].*axis / p[0].w, p[1].*axis / p[1].w, p[2].*axis / p[2].w});
        return {static_cast<int>(std::clamp<double>(low, 0, pixels)),
                static_cast<int>(std::clamp<double>(high + 1, 0, pixels))};
    }

    // Cramer's rule gives the weights with which the three corners add up to the ray (x, y, 1).
    void triangle(const std::array<Point, 3>& p, const Draw& draw) {
        std::array<Vector, 3> rows{};
        for (size_t i = 0; i < 3; ++i) {
            const Point& a = p[(i + 1) % 3];
            const Point& b = p[(i + 2) % 3];
            rows[i] = {a.y * b.w - a.w * b.y, a.w * b.x - a.x * b.w, a.x * b.y - a.y * b.x, 0};
        }
        const double determinant = inner(rows[0], {p[0].x, p[0].y, p[0].w, 0});
        if (std::abs(determinant) < 1e-6 * std::abs(p[0].w * p[1].w * p[2].w)) return;
        const auto [left, right] = span(p, &Point::x, frame_.size.width);
        const auto [top, bottom] = span(p, &Point::y, frame_.size.height);
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) {
                // A nudge to the right, and a far smaller one down, is the fill rule.
                const Vector ray{x + 0.5 + 1e-6, y + 0.5 + 1e-9, 1, 0};
                Vector weights{};
                for (size_t i = 0; i < 3; ++i) weights[i] = inner(rows[i], ray) / determinant;
                if (std::min({weights[0], weights[1], weights[2]}) <= 0) continue;
                hit(static_cast<size_t>(y) * frame_.size.columns() + static_cast<size_t>(x), p,
                    weights, draw);
            }
        }
    }

    void hit(size_t pixel, const std::array<Point, 3>& p, const Vector& weights, const Draw& draw) {
        const State& state = draw.state;
        const double depth = inner(weights, {p[0].z, p[1].z, p[2].z, 0}) / 2 + 0.5;
        if (depth < 0 || depth > 1 || !holds(state.depth_test, depth, depth_[pixel])) return;
        if (!holds(state.stencil_test, state.stencil_reference, stencil_[pixel])) return;
        ++result.counts.back();
        if (state.write_depth != 0) depth_[pixel] = depth;
        if (state.on_pass == SET) stencil_[pixel] = state.stencil_reference;
        if (state.write_colour != 0) paint(pixel, colour_at(p, weights, draw), state.blend);
    }

    Vector colour_at(const std::array<Point, 3>& p, const Vector& weights, const Draw& draw) const {
        Vector colour{};
        Vector place{};
        for (size_t i = 0; i < 3; ++i) {
            const double share = weights[i] / (weights[0] + weights[1] + weights[2]);
            add_to(colour, share, p[i].colour);
            add_to(place, share, p[i].coordinates);
        }
        if (draw.state.texturing == UNTEXTURED) return colour;
        Vector texel = texture_at(frame_.textures[draw.first_texture], place);
        if (draw.state.texturing == DEPENDENT) {
            texel = texture_at(frame_.textures[draw.second_texture], texel);
        }
        for (size_t i = 0; i < 4; ++i) colour[i] *= texel[i];
        return colour;
    }

    void paint(size_t pixel, const Vector& colour, int blend) {
        const double alpha = blend == ALPHA ? level_of(colour[3]) / 255.0 : 1;
        for (size_t i = 0; i < 3; ++i) {
            std::uint8_t& level = result.levels[3 * pixel + i];
            const double old = level / 255.0;
            const double given = level_of(colour[i]) / 255.0;
            level = level_of(blend == MULTIPLY ? old * given : alpha * given + (1 - alpha) * old);
        }
    }

    const Frame& frame_;
    std::vector<double> depth_;
    std::vector<int> stencil_;
};

}  // namespace

Rendering cast_rays(const Frame& frame) {
    Canvas canvas(frame);
    for (const Draw& draw : frame.draws) canvas.draw(draw);
    return canvas.result;
}

}  // namespace gfx
