// What estimate.cl needs of the hardware. On an NVIDIA GPU each function is one or two
// instructions. The host defines WITHOUT_PTX for all other devices. Both halves give the same
// results.

#ifdef WITHOUT_PTX
// Four of the eight bytes of `first` and `second`. Each hex digit of `places` picks one, and the
// lowest digit gives the lowest byte.
uint pick_bytes(uint first, uint second, uint places) {
    const ulong both = (ulong)second << 32 | first;
    uint picked = 0;
#pragma unroll
    for (int i = 0; i < 4; ++i) picked |= (uint)(uchar)(both >> 8 * (places >> 4 * i & 7)) << 8 * i;
    return picked;
}

// Multiplies the lower or the upper two bytes of `pixels` by the two signed halves of `weights`.
int add_two_products(int sum, uint weights, uint pixels, bool upper) {
    if (upper) pixels >>= 16;
    return sum + (short)weights * (uchar)pixels + (short)(weights >> 16) * (uchar)(pixels >> 8);
}

// Clamps each number to 0..255.
uint as_quad(int4 values) {
    return as_uint(convert_uchar4_sat(values));
}

// Only a hint.
void prefetch_line(global const uchar* address) {
    prefetch(address, 1);
}
#else
uint pick_bytes(uint first, uint second, uint places) {
    uint picked;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(first), "r"(second), "r"(places));
    return picked;
}

int add_two_products(int sum, uint weights, uint pixels, bool upper) {
    if (upper) {
        asm("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(pixels));
    } else {
        asm("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(weights), "r"(pixels));
    }
    return sum;
}

uint as_quad(int4 values) {
    uint upper, bytes;
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, 0;" : "=r"(upper) : "r"(values.w), "r"(values.z));
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;"
        : "=r"(bytes)
        : "r"(values.y), "r"(values.x), "r"(upper));
    return bytes;
}

void prefetch_line(global const uchar* address) {
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}
#endif
