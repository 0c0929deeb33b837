// What the pipeline does with a rectangle over the whole target, with blending set to REPLACE:
// every pixel gets one fragment. The checker runs your program through this.
kernel void one_pass(int width, int height, global const float* cells, global float* next) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    const Texture board = {cells, width, height, 1};
    Fragment f;
    f.colour = 1;
    f.coordinates = (float2)((x + 0.5f) / width, (y + 0.5f) / height);
    f.pixel = (int2)(x, y);
    f.depth = 1;
    f.discard = false;
    f = fragment_program(f, board, board, (float4)(0));
    if (!f.discard) next[y * width + x] = f.colour.x;
}
