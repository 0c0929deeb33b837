// Conversions between floats and the bits of halves, four at a time.

ushort4 half_bits(float4 values) {
    ushort4 bits;
    vstore_half4(values, 0, (half*)&bits);
    return bits;
}

float4 rounded_to_half(float4 values) {
    const ushort4 bits = half_bits(values);
    return vload_half4(0, (const half*)&bits);
}

uint4 pairs_of_halves(float4 first, float4 second) {
    return convert_uint4(half_bits(first)) | convert_uint4(half_bits(second)) << 16;
}
