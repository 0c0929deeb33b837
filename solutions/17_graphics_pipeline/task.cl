// One generation of the Game of Life. A fragment gathers from the old board, which nobody writes
// during the pass, so all cells change at the same moment.
Fragment fragment_program(Fragment f, Texture cells, Texture unused, float4 uniforms) {
    // fetch() repeats the texture, which joins the board's opposite edges.
    float neighbours = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            if (dx != 0 || dy != 0) neighbours += fetch(cells, f.pixel.x + dx, f.pixel.y + dy).x;
        }
    }
    const bool alive = fetch(cells, f.pixel.x, f.pixel.y).x == 1;
    f.colour = neighbours == 3 || (alive && neighbours == 2) ? 1.0f : 0.0f;
    return f;
}
