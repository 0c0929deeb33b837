// Exercise 16: an unsharp mask, written once for all back ends.
#include "task.hpp"

#include "portable/portable.hpp"

using namespace portable;

struct UnsharpMask : Kernel {
    UnsharpMask() : Kernel("unsharp_mask", Kind::computation, Granularity::component) {}
    // Declare the parameters, and how far `source` is read.
    Input source = input("source");
    Output target = output("target");

    template <class At>
    void run(At& at) const {
        // Your code goes here. So far it copies the picture.
        at.write(target, at.read(source));
    }
};

void sharpen(Backend& backend, const Image& source, const Image& target, int radius, float amount,
             float threshold) {
    UnsharpMask kernel;
    // Set the parameters here: kernel.set("name", value).
    iterate(backend, kernel, {source, target});
}
