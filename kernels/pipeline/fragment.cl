// All that a fragment program can see: its own fragment, two textures and four numbers.

typedef struct {
    float4 colour;
    float2 coordinates;  // in the texture
    int2 pixel;          // column and row; a program cannot move its fragment
    float depth;
    int discard;  // set it, and the fragment is dropped
} Fragment;

// A picture to read from. With one channel, a texel is grey and opaque.
typedef struct {
    global const float* texels;
    int width, height, channels;
} Texture;

// One texel. Beyond an edge, the texture repeats.
float4 fetch(Texture texture, int x, int y) {
    if (x < 0 || x >= texture.width) x = (x % texture.width + texture.width) % texture.width;
    if (y < 0 || y >= texture.height) y = (y % texture.height + texture.height) % texture.height;
    const int i = y * texture.width + x;
    if (texture.channels == 4) return vload4(i, texture.texels);
    return (float4)((float3)(texture.texels[i]), 1);
}

// The colour at a place from (0, 0) to (1, 1): the nearest texel, or a mix of the nearest four.
float4 look_up(Texture texture, float2 place, bool smooth) {
    const float2 texel = place * (float2)(texture.width, texture.height) - (smooth ? 0.5f : 0.0f);
    const float2 whole = floor(fmin(fmax(texel, -1e9f), 1e9f));  // within an int, and never NaN
    const int x = (int)whole.x, y = (int)whole.y;
    if (!smooth) return fetch(texture, x, y);
    const float2 rest = texel - whole;
    return mix(mix(fetch(texture, x, y), fetch(texture, x + 1, y), rest.x),
               mix(fetch(texture, x, y + 1), fetch(texture, x + 1, y + 1), rest.x), rest.y);
}

// The host appends the file that defines this, if the pass has one.
Fragment fragment_program(Fragment f, Texture first, Texture second, float4 uniforms);
