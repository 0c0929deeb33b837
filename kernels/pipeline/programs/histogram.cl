// Sends each point to the pixel of its grey level, in a row of uniforms.x pixels, with colour 1.
ClipVertex vertex_program(Vertex v, float4 uniforms) {
    const float level = v.colour.x;
    ClipVertex out;
    out.position = (float4)(2 * (level + 0.5f) / uniforms.x - 1, 0, 0, 1);
    out.colour = 1;
    out.coordinates = 0;
    return out;
}
