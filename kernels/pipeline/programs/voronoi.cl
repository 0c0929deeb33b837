// A fragment's depth is its squared distance from its site, so the depth test finds the nearest.
// The site's position comes as texture coordinates. uniforms.x is the squared reach of this round.
Fragment fragment_program(Fragment f, Texture first, Texture second, float4 uniforms) {
    const float2 away = (float2)(f.pixel.x + 0.5f, f.pixel.y + 0.5f) - f.coordinates;
    f.depth = away.x * away.x + away.y * away.y;
    f.discard = f.depth > uniforms.x;
    return f;
}
