#include "scenery/still_life.hpp"

#include "scenery/shapes.hpp"

namespace gfx {
namespace {

Texels texels_of(Size size, const std::function<float4(float s, float t)>& colour_at) {
    Texels texels{size, {}};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const float4 c =
                colour_at((static_cast<float>(x) + 0.5F) / static_cast<float>(size.width),
                          (static_cast<float>(y) + 0.5F) / static_cast<float>(size.height));
            texels.colours.insert(texels.colours.end(), {c.x, c.y, c.z, c.w});
        }
    }
    return texels;
}

// The lower part is the sky as the floor reflects it.
float4 dusk_at(float s, float t) {
    const float horizon = 0.25F;
    const float height = std::abs(t - horizon);
    const float aside = s - 0.8F;
    const float4 air = gradient({0xf2a477, 0xb8608a, 0x5b3d85, 0x282a63, 0x151b42, 0x0d1230},
                                std::sqrt(height * 1.7F) + 0.22F * aside * aside - 0.08F);
    return mix(air, rgb(0xffe9bf), 0.8F * std::exp(-22 * aside * aside - 16 * height));
}

float4 squares_at(float s, float t) {
    return (s < 0.5F) == (t < 0.5F) ? rgb(0xb9a8e0) : rgb(0x3a3072);
}

// Not a colour, but a place in the veins.
float4 swirls_at(float s, float t) {
    const float x = 2 * pi * s;
    const float y = 2 * pi * t;
    const float bend = std::sin(x + 1.3F * std::sin(2 * y)) + 0.3F * std::sin(3 * x - 2 * y);
    return {0.5F + 0.27F * std::sin(y + 0.9F * bend) + 0.16F * bend, 0.5F, 0, 1};
}

float4 veins_at(float s, float /*t*/) {
    return gradient({0xfff6e8, 0x27b5c9, 0x0f4c81, 0xffffff, 0xffd27a, 0xfff6e8, 0x1f9bb8, 0x12356b,
                     0xe8fbff, 0xffffff, 0xf08a4b, 0xfff6e8},
                    s);
}

// It reaches behind the viewer, and fades into the distance.
Mesh fading_floor(int steps) {
    return surface(steps, steps, [](float u, float v) {
        const float x = 36 * u - 18;
        const float z = 30 * v - 20;
        const float alpha = 0.62F * std::exp(-(x * x + (z - 1) * (z - 1)) / 60);
        return Vertex{
            {x, 0, z, 1}, {1, 1, 1, alpha}, {0, 1, 0, 0}, {(x + z) / 3.2F, (x - z) / 3.2F}};
    });
}

Mesh whole_view(float4 colour) {
    Mesh mesh;
    add_rectangle(mesh, {-1, -1}, {1, 1}, {{}, colour, {}, {}});
    // Short of the texture's edges, beyond which it would repeat.
    for (Vertex& v : mesh)
        v.coordinates = {0.5F + 0.49F * v.position.x, 0.5F + 0.49F * v.position.y};
    return mesh;
}

Mesh three_marbles(int detail) {
    Mesh mesh;
    for (const float4 m :
         {float4{-2.55F, 0.72F, 0.7F, 1}, {2.7F, 0.52F, 1.6F, 1}, {2.55F, 0.5F, -3, 1}}) {
        const Mesh one = ball(m, m.y, {0.9F, 0.9F, 0.9F, 1}, detail);
        mesh.insert(mesh.end(), one.begin(), one.end());
    }
    return mesh;
}

}  // namespace

StillLife::StillLife(Size size, int detail)
    : frame{size},
      view(plain_state()),
      to_light(unit({0.55F, 0.8F, 0.3F, 0})),
      mirror(identity),
      flatten(identity) {
    const std::vector<unsigned> rainbow = {0xff4d6d, 0xff9e2c, 0xffd84a, 0x2ed3a2,
                                           0x2f9bff, 0xa55cff, 0xff4d6d};
    frame.meshes = {whole_view({1, 1, 1, 1}), fading_floor(std::min(3 * detail, 36)),
                    gfx::knot({0, 1.3F, 0, 1}, 0.47F, rainbow, detail), three_marbles(detail),
                    whole_view({0.45F, 0.42F, 0.58F, 1})};
    frame.textures = {texels_of({128, 256}, dusk_at), texels_of({128, 128}, squares_at),
                      texels_of({128, 128}, swirls_at), texels_of({64, 1}, veins_at)};

    view.to_eye = look_at({0.5F, 2.3F, 8.4F, 1}, {0.15F, 0.9F, 0, 1});
    view.projection = perspective(3.2F, size);
    view.to_light = view.to_eye * to_light;
    view.light = {0.82F, 0.76F, 0.64F};
    view.ambient = {0.42F, 0.39F, 0.52F};
    view.highlight = {0.75F, 0.72F, 0.66F};
    view.smooth_textures = 1;

    mirror.y.y = -1;
    flatten.x.y = -to_light.x / to_light.y;
    flatten.y.y = 0;
    flatten.z.y = -to_light.z / to_light.y;
}

}  // namespace gfx
