// Adds two vectors with the kernel in add.cl, in the current folder.
#include <iostream>
#include <vector>

#include "cl_helper/cl_helper.hpp"

int main() try {
    const clh::Runtime runtime(clh::select_device());
    const clh::Buffer<float> x(runtime, std::vector<float>{1, 2, 3});
    const clh::Buffer<float> y(runtime, std::vector<float>{10, 20, -30});
    const clh::Buffer<float> sum(runtime, x.size());

    clh::Kernel kernel(clh::build_program(runtime, "add.cl"), "add");
    kernel.set_args(static_cast<int>(x.size()), x, y, sum);
    clh::launch(runtime.queue, kernel, {x.size()}, {64});

    for (const float value : sum.read(runtime.queue)) std::cout << value << "\n";
} catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
}
