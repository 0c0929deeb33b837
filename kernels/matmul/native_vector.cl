// Names for a vector of LANES floats, so that one source serves SSE, NEON, AVX2 and AVX-512.

#define PASTE(name, number) name##number
#define WITH_NUMBER(name, number) PASTE(name, number)

typedef WITH_NUMBER(float, LANES) floatn;
#define vloadn WITH_NUMBER(vload, LANES)
#define vstoren WITH_NUMBER(vstore, LANES)

// PoCL and Intel's runtime compile OpenCL's prefetch() to nothing, so use the compiler's own where
// there is one. It never faults, even for an address outside the buffer.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define CAN_PREFETCH 1
#else
#define CAN_PREFETCH 0
#endif

void prefetch_address(size_t address) {
#if CAN_PREFETCH
    __builtin_prefetch((const void*)address);
#endif
}

void prefetch_line(global const float* address) {
    prefetch_address((size_t)address);
}

// `count` may be more than LANES, or less than 0. Missing floats read as zero.
floatn load_up_to(int count, global const float* from) {
    if (count >= LANES) return vloadn(0, from);
    float some[LANES];
    for (int x = 0; x < LANES; ++x) some[x] = x < count ? from[x] : 0.0f;
    return vloadn(0, some);
}

void store_up_to(int count, floatn vector, global float* to) {
    if (count >= LANES) {
        vstoren(vector, 0, to);
        return;
    }
    float some[LANES];
    vstoren(vector, 0, some);
    for (int x = 0; x < count; ++x) to[x] = some[x];
}
