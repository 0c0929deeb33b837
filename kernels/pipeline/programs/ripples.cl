// Reads the picture a little to the side of each pixel, as if through moving water.
Fragment fragment_program(Fragment f, Texture picture, Texture unused, float4 uniforms) {
    const float sideways = 0.01f * f.coordinates.y * sin(90 * f.coordinates.y);
    f.colour = look_up(picture, f.coordinates + (float2)(sideways, 0), true);
    return f;
}
