// A fragment cannot choose its pixel, but a vertex can. Each pixel of a picture becomes a point,
// which the vertex program sends to its grey level, where blending adds 1.
#include "steps/steps.hpp"

namespace steps {

Computation histogram(const harness::Setup& setup, const Problem& problem,
                      gfx::Pipeline& pipeline) {
    constexpr int levels = 256;
    constexpr size_t most_points = size_t{1} << 24;
    const host::Image picture = problem.grey_picture();
    if (picture.pixels.size() > most_points) {
        throw clh::Unsupported("The picture has " + std::to_string(picture.pixels.size()) +
                               " pixels, but adding 1 to a float stops counting at " +
                               std::to_string(most_points) + ". Try a smaller picture.");
    }
    gfx::Mesh points(picture.pixels.size());
    std::vector<int> expected(levels);
    for (size_t i = 0; i < points.size(); ++i) {
        points[i].colour.x = picture.pixels[i];
        ++expected[picture.pixels[i]];
    }
    const gfx::Vertices vertices(setup.runtime(), points);
    const gfx::Target bins(setup.runtime(), {levels, 1}, gfx::Format::floats);

    gfx::Pass pass;
    pass.vertex_program = setup.step().kernel_file;
    pass.state.primitive = gfx::POINTS;
    pass.state.uniforms.x = levels;
    pass.state.blend = gfx::ADD;
    pipeline.compile(pass);
    const auto counts = [=, queue = setup.queue()] { return read_red(queue, bins); };

    Computation computation;
    computation.results = {bins.colour};
    computation.run = [=, &pipeline] {
        pipeline.clear(bins);
        pipeline.draw(pass, vertices, bins);
    };
    computation.check = [=] { return harness::Verdict{host::compare(counts(), expected)}; };
    computation.arrays = [=] {
        return harness::Arrays{
            {"input", host::encode_npy(picture.pixels, {picture.height, picture.width})},
            {"output", host::encode_npy(whole_numbers(counts()))}};
    };
    return computation;
}

}  // namespace steps
