// Vectors of LANES elements, as wide as the CPU's registers, and how they are moved and converted.

#if LANES == 4
typedef float4 Floats;
typedef int4 Ints;
typedef uint4 Quads;  // four pixels in each lane, the first in the lowest byte
#define convert_floats convert_float4
#define convert_ints convert_int4
#elif LANES == 8
typedef float8 Floats;
typedef int8 Ints;
typedef uint8 Quads;
#define convert_floats convert_float8
#define convert_ints convert_int8
#else
typedef float16 Floats;
typedef int16 Ints;
typedef uint16 Quads;
#define convert_floats convert_float16
#define convert_ints convert_int16
#endif

typedef union {
    Quads quads;
    Ints ints;
    uchar16 bytes[LANES / 4];
} Bits;

// Most CPU drivers are built on Clang, whose own vector operations are one instruction each. PoCL's
// vload and convert_ functions can be many times slower. Both halves give the same results.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#pragma clang diagnostic ignored "-Wpsabi"  // a vector wider than the registers just takes several
typedef Quads __attribute__((aligned(1))) UnalignedQuads;

Quads load_quads(global const uchar* from) {
    return *(global const UnalignedQuads*)from;
}

void store_quads(global uchar* to, Quads quads) {
    *(global UnalignedQuads*)to = quads;
}

// Only a hint, which never faults, even outside the buffer.
void prefetch_ahead(global const uchar* from, int distance) {
    __builtin_prefetch((const void*)((size_t)from + distance));
}

Floats to_floats(Quads values) {
    return __builtin_convertvector(((Bits){.quads = values}).ints, Floats);
}

Quads to_integers(Floats values) {
    return ((Bits){.ints = __builtin_convertvector(values, Ints)}).quads;
}
#else
Quads load_quads(global const uchar* from) {
    Bits bits;
    for (int i = 0; i < LANES / 4; ++i) bits.bytes[i] = vload16(i, from);
    return bits.quads;
}

void store_quads(global uchar* to, Quads quads) {
    const Bits bits = {quads};
    for (int i = 0; i < LANES / 4; ++i) vstore16(bits.bytes[i], i, to);
}

void prefetch_ahead(global const uchar* from, int distance) {}

Floats to_floats(Quads values) {
    return convert_floats(values);
}

Quads to_integers(Floats values) {
    return ((Bits){.ints = convert_ints(values)}).quads;
}
#endif
