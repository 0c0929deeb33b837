// Each pixel gathers its neighbours from one texture, and their weights from another.
Fragment fragment_program(Fragment f, Texture picture, Texture filter, float4 uniforms) {
    f.colour = 0;
    for (int ky = 0; ky < filter.height; ++ky) {
        for (int kx = 0; kx < filter.width; ++kx) {
            const int x = clamp(f.pixel.x + kx - filter.width / 2, 0, picture.width - 1);
            const int y = clamp(f.pixel.y + ky - filter.height / 2, 0, picture.height - 1);
            f.colour += fetch(picture, x, y) * fetch(filter, kx, ky);
        }
    }
    return f;
}
