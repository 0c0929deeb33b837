// Exercise 17: one generation of the Game of Life, as a fragment program.
// A cell is alive if its red is 1, and dead if it is 0. Fragment, Texture and fetch() are those of
// kernels/pipeline/fragment.cl.
Fragment fragment_program(Fragment f, Texture cells, Texture unused, float4 uniforms) {
    // Your code goes here. For now, nothing ever changes.
    f.colour = fetch(cells, f.pixel.x, f.pixel.y);
    return f;
}
