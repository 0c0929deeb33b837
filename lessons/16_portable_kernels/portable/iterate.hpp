// Runs a kernel. This is where its one body is compiled three times.
#pragma once

#include <optional>

#include "portable/recorder.hpp"
#include "portable/scalar.hpp"

namespace portable {

// Defined in simd.hpp, so that a program can compile it in a file apart, for wider registers.
template <class K>
struct Simd {
    static const SimdCode code;
};

template <class K>
Code code_of() {
    return {run_tile<K, ScalarOps, AccessChecks>, &Simd<K>::code,
            [](const Kernel& kernel, Recorder& at) { static_cast<const K&>(kernel).run(at); }};
}

Report iterate(Backend& backend, const Kernel& kernel, const Code& code,
               const std::vector<Image>& images, const std::optional<Bounds>& region);

// `images` are the kernel's inputs and outputs, in the order of their declaration. The region is
// by default all of the first output, or for a reduction all of the first input.
template <class K>
Report iterate(Backend& backend, const K& kernel, const std::vector<Image>& images,
               const std::optional<Bounds>& region = std::nullopt) {
    return iterate(backend, kernel, code_of<K>(), images, region);
}

}  // namespace portable
