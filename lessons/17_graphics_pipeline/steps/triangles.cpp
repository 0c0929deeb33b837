// A benchmark: small triangles in random places, colours and depths, drawn in one pass.
#include "steps/steps.hpp"

namespace steps {

Computation triangles(const harness::Setup& setup, const Problem& problem,
                      gfx::Pipeline& pipeline) {
    const size_t count = problem.count.value_or(problem.size.pixels() / 10 + 1);
    const std::vector<float> random = host::random_floats(count * 21, problem.seed, 0);
    auto next = random.begin();
    // Corners lie up to 12 pixels from the centre each way, which makes the mean area 44 pixels.
    const float reach_x = 24.0F / static_cast<float>(problem.size.width);
    const float reach_y = 24.0F / static_cast<float>(problem.size.height);

    gfx::Mesh mesh(3 * count);
    gfx::float4 centre;
    for (size_t i = 0; i < mesh.size(); ++i) {
        if (i % 3 == 0) centre = {*next++, *next++, 0.9F * *next++};
        mesh[i].position = {centre.x + reach_x * *next++, centre.y + reach_y * *next++,
                            centre.z + 0.01F * *next++, 1};
        mesh[i].colour = {0.5F + *next++ / 2, 0.5F + *next++ / 2, 0.5F + *next++ / 2, 1};
    }

    gfx::State state = gfx::plain_state();
    state.depth_test = gfx::LESS;
    state.write_depth = 1;
    gfx::Frame frame{problem.size};
    frame.draws = {{state, frame.add(std::move(mesh))}};
    return draw_frame(setup, pipeline, std::move(frame));
}

}  // namespace steps
