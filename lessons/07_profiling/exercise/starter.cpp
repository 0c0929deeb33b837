// Exercise 07: fill in the wait lists, so that the result is right and the stages overlap.
#include "task.hpp"

void stream(Stages& stages, int chunks) {
    for (int chunk = 0; chunk < chunks; ++chunk) {
        // Your code goes here: nothing waits for anything yet.
        stages.upload(chunk, {});
        stages.compute(chunk, {});
        stages.download(chunk, {});
    }
}
