// Compiled for the oldest CPUs, so that it can ask before any wide instruction runs.
#include "cl_helper/error.hpp"
#include "portable/tile.hpp"

#ifdef _MSC_VER
#include <windows.h>
#endif

namespace portable {
namespace {

bool cpu_has_avx2() {
#if defined(_MSC_VER)
    return IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE) != 0;
#elif defined(__x86_64__) || defined(__i386__)
    return __builtin_cpu_supports("avx2") != 0;
#else
    return false;
#endif
}

class SimdBackend : public Backend {
public:
    Report run(const Job& job) override {
        if (job.code.simd->needs_avx2 && !cpu_has_avx2()) {
            throw clh::Unsupported(
                "The SIMD code was compiled for AVX2, which this CPU lacks. Configure with "
                "-DPORTABLE_AVX2=OFF to get SSE2 instead.");
        }
        run_tiles(job, job.code.simd->run);
        return {};
    }
};

}  // namespace

BackendPointer simd_backend() {
    return std::make_shared<SimdBackend>();
}

}  // namespace portable
