// Instructions that only an H100 or H200 has. The OpenCL compiler refuses some of them, so those
// are written as PTX comments, which the host turns into code (lessons/12_tensor_cores/hopper.cpp).
// Local memory is addressed by plain byte offsets here, as PTX does it.

#define HOPPER_ONLY "//HOPPER "

// An arrival barrier is a counter in local memory that opens when the expected bytes have landed.
void init_arrival(uint arrival) {
    __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(arrival) : "memory");
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

void expect_bytes(uint arrival, uint bytes) {
    __asm__ volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                     :
                     : "r"(arrival), "r"(bytes)
                     : "memory");
}

// The barrier closes again at once. `use` counts how often it has opened before.
void wait_for_arrival(uint arrival, uint use) {
    __asm__ volatile("{ .reg .pred open; again: "
                     "mbarrier.try_wait.parity.shared::cta.b64 open, [%0], %1; @!open bra again; }"
                     :
                     : "r"(arrival), "r"(use % 2)
                     : "memory");
}

// One item starts the copy of a whole tile, and a copy engine carries it out.
void start_bulk_copy(uint to, global const uint4* from, uint bytes, uint arrival) {
    __asm__ volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1], %2, [%3];"
                     :
                     : "r"(to), "l"(from), "r"(bytes), "r"(arrival)
                     : "memory");
}

// Where a tile lies, in units of 16 bytes. It is made of squares of 8 x 8 halves: the next square
// along the sum is 128 bytes on, and that of the next 8 lines 256.
ulong descriptor(uint tile) {
    return tile / 16 | (ulong)(128 / 16) << 16 | (ulong)(256 / 16) << 32;
}

#define FOUR(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SIXTEEN(i) FOUR(i), FOUR(i + 4), FOUR(i + 8), FOUR(i + 12)
#define ALL_SUMS                                                                              \
    SIXTEEN(0), SIXTEEN(16), SIXTEEN(32), SIXTEEN(48), SIXTEEN(64), SIXTEEN(80), SIXTEEN(96), \
        SIXTEEN(112)

// Starts sums += A B, for 64 x 16 halves of A and 16 x 256 of B. Each item holds 128 of the sums.
void start_product(float* sums, uint tile_of_a, uint tile_of_b) {
    __asm__ volatile(
        HOPPER_ONLY "wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16 {"
                    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, "
                    "%13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, "
                    "%26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, "
                    "%39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, "
                    "%52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, "
                    "%65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, "
                    "%78, %79, %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, "
                    "%91, %92, %93, %94, %95, %96, %97, %98, %99, %100, %101, %102, %103, "
                    "%104, %105, %106, %107, %108, %109, %110, %111, %112, %113, %114, %115, %116, "
                    "%117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127}, "
                    "%128, %129, 1, 1, 1, 0, 0;"
        : ALL_SUMS
        : "l"(descriptor(tile_of_a)), "l"(descriptor(tile_of_b))
        : "memory");
}

void open_batch(void) {
    __asm__ volatile(HOPPER_ONLY "wgmma.fence.sync.aligned;" ::: "memory");
}

// Returns when the batch before this one is done.
void close_batch(void) {
    __asm__ volatile(HOPPER_ONLY "wgmma.commit_group.sync.aligned;" ::: "memory");
    __asm__ volatile(HOPPER_ONLY "wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

// Naming the sums stops the compiler from reading them any earlier.
void wait_for_all_batches(float* sums) {
    __asm__ volatile(HOPPER_ONLY "wgmma.wait_group.sync.aligned 0;" : ALL_SUMS : : "memory");
}
