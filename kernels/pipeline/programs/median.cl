// Sets the depth: to this pixel's value if uniforms.y is set, else to the guess in uniforms.x.
Fragment fragment_program(Fragment f, Texture values, Texture unused, float4 uniforms) {
    f.depth = uniforms.y != 0 ? fetch(values, f.pixel.x, f.pixel.y).x : uniforms.x;
    return f;
}
