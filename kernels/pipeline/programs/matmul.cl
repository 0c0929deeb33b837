// Pass i gives every element of C its i-th product. Blending does the adding.
// i comes as uniforms.x * 65536 + uniforms.y, since one float cannot hold every int.
Fragment fragment_program(Fragment f, Texture a, Texture b, float4 uniforms) {
    const int i = (int)uniforms.x * 65536 + (int)uniforms.y;
    f.colour = fetch(a, i, f.pixel.y) * fetch(b, f.pixel.x, i);
    return f;
}
