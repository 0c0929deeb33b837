// Names for a vector of LANES floats, so that one source serves SSE, NEON, AVX2 and AVX-512.

#define PASTE(name, number) name##number
#define WITH_NUMBER(name, number) PASTE(name, number)

typedef WITH_NUMBER(float, LANES) floatn;
#define vloadn WITH_NUMBER(vload, LANES)
#define vstoren WITH_NUMBER(vstore, LANES)

// PoCL compiles OpenCL's prefetch() to nothing, so use the compiler's own where there is one.
// It never faults, even for an address outside the buffer.
void prefetch_line(global const float* address) {
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
    __builtin_prefetch((const void*)(size_t)address);
#endif
}
