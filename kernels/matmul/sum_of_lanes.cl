// The last step of a dot product that was carried in eight lanes.

float sum_of_lanes(float8 lanes) {
    const float4 four = lanes.lo + lanes.hi;
    const float2 two = four.lo + four.hi;
    return two.x + two.y;
}
