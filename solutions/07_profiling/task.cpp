// A command waits for whoever writes its input, and for the last reader of its output buffer.
// That reader belongs to the chunk before last, which leaves the last chunk free to overlap.
#include "task.hpp"

void stream(Stages& stages, int chunks) {
    clh::Events computed;
    clh::Events downloaded;
    for (int chunk = 0; chunk < chunks; ++chunk) {
        clh::Events input_is_free;
        if (chunk >= 2) input_is_free.push_back(computed[chunk - 2]);
        clh::Events ready = {stages.upload(chunk, input_is_free)};

        if (chunk >= 2) ready.push_back(downloaded[chunk - 2]);
        computed.push_back(stages.compute(chunk, ready));

        downloaded.push_back(stages.download(chunk, {computed.back()}));
    }
}
