// libFuzzer's entry points for the target that FUZZ_TARGET names.
#include <algorithm>

#include "targets.hpp"

extern "C" size_t LLVMFuzzerMutate(std::uint8_t* data, size_t size, size_t most);

// Now and then starts afresh from a sound file, so that no folder of samples is needed.
extern "C" size_t LLVMFuzzerCustomMutator(std::uint8_t* data, size_t size, size_t most,
                                          unsigned random) {
    static const std::vector<std::string> samples = fuzz::FUZZ_TARGET().samples;
    if (random % 64 == 0) {
        const std::string& sample = samples[random / 64 % samples.size()];
        size = std::min(sample.size(), most);
        std::copy_n(sample.begin(), size, data);
    }
    return LLVMFuzzerMutate(data, size, most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
    static const fuzz::Target target = fuzz::FUZZ_TARGET();
    target.accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
