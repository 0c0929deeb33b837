// The state of one pass. It is plain data, which the host and the kernels both read from this
// file, so a change of state compiles nothing.

// How many vertices make one primitive.
enum { POINTS = 1, LINES = 2, TRIANGLES = 3 };

// One bit for each outcome that passes: less, equal, greater.
enum { NEVER, LESS, EQUAL, LESS_EQUAL, GREATER, NOT_EQUAL, GREATER_EQUAL, ALWAYS };

enum { KEEP, ZERO, SET, INCREMENT, DECREMENT, INVERT, INCREMENT_WRAP, DECREMENT_WRAP };

// SUBTRACT takes the fragment from the pixel. ALPHA mixes them by the fragment's alpha.
enum { REPLACE, ADD, SUBTRACT, MULTIPLY, MINIMUM, MAXIMUM, ALPHA, BOOLEAN };

// A truth table: bits 0 to 3 are the results for fragment and pixel bits 11, 10, 01 and 00.
// Every number up to 15 is an operation.
enum { AND = 1, XOR = 6, OR = 7 };

// DEPENDENT takes the first texture's red and green as coordinates in the second.
enum { UNTEXTURED, TEXTURED, DEPENDENT };

enum {
    TILE = 16,        // pixels along the side of a tile
    SUBPIXELS = 256,  // corners snap to this fraction of a pixel
    SHININESS = 48,   // the higher, the smaller a highlight
    SPAN = 64,        // numbers that one item of a scan adds up
};

typedef struct {
    float4 x, y, z, w;  // the rows
} Matrix;

typedef struct {
    float4 position;
    float4 colour;       // red, green, blue, alpha
    float4 normal;       // the direction that the surface faces; w is 0
    float4 coordinates;  // x and y are a place in the texture, from 0 to 1
} Vertex;

typedef struct {
    Matrix to_eye;      // places the object before the viewer
    Matrix projection;  // maps what the viewer sees into the cube from -w to w
    float4 to_light;    // a unit vector, as the viewer sees it
    float4 light, ambient, highlight;
    float4 uniforms;  // four numbers for a program's own use
    int primitive, lit;
    int texturing, smooth_textures;
    int alpha_test;
    float alpha_reference;
    int stencil_test, stencil_reference, stencil_mask;
    int on_stencil_fail, on_depth_fail, on_pass;
    int depth_test, write_depth;
    int blend, truth_table, write_colour;
} State;

// What the vertex stage hands on.
typedef struct {
    float4 position, colour, coordinates;
} ClipVertex;

// What the rasteriser is handed. Its corners run clockwise on the screen.
typedef struct {
    float4 colour;
    float s, t;  // texture coordinates
    int x, y;    // in subpixels
    float depth, inverse_w;
} Corner;

typedef struct {
    Corner a, b, c;
} Triangle;

// The pixels that a triangle may cover, both ends included.
typedef struct {
    short left, top, right, bottom;
} Box;
