// One tick of a row of cells. A pixel is a cell, and its channels are the cell's registers.
// A cell sees only itself and its left neighbour, as they were a tick ago.

// x is kept, y is handed on: keep the smaller of what you have and what you are given.
float4 sorting_cell(float4 self, float4 left) {
    return (float4)(fmin(self.x, left.y), fmax(self.x, left.y), 0, 0);
}

// x is a sum, which moves one cell a tick. A sample rests in z and then in y, so it moves at half
// that speed, and each sum overtakes one sample in every cell. The weight, w, stays.
float4 filtering_cell(float4 self, float4 left) {
    return (float4)(left.x + self.w * left.y, self.z, left.y, self.w);
}

// uniforms.x is what the host feeds to the first cell. uniforms.y chooses the kind of cell.
Fragment fragment_program(Fragment f, Texture cells, Texture unused, float4 uniforms) {
    const int i = f.pixel.x;
    const float4 self = fetch(cells, i, 0);
    const float4 left = i > 0 ? fetch(cells, i - 1, 0) : (float4)(0, uniforms.x, 0, 0);
    f.colour = uniforms.y != 0 ? sorting_cell(self, left) : filtering_cell(self, left);
    return f;
}
