// The pipeline's own trade: a picture. Every effect in it is one more pass with other state.
#include "scenery/shapes.hpp"
#include "scenery/still_life.hpp"
#include "steps/steps.hpp"

namespace steps {
namespace {

using namespace gfx;

State textured(State state, int texturing) {
    state.texturing = texturing;
    return state;
}

State solid(State state) {
    state.lit = state.write_depth = 1;
    state.depth_test = LESS;
    return state;
}

void draw_sky(Frame& frame) {
    State state = textured(plain_state(), TEXTURED);
    state.smooth_textures = 1;
    frame.draws.push_back({state, StillLife::sky, StillLife::dusk});
}

void draw_objects(Frame& frame, const State& state) {
    frame.draws.push_back({state, StillLife::knot});
    frame.draws.push_back(
        {textured(state, DEPENDENT), StillLife::marbles, StillLife::swirls, StillLife::veins});
}

// A reflection is the same objects upside down, seen through a floor that is partly transparent.
void draw_shiny_floor(Frame& frame, const StillLife& life) {
    State reflected = solid(life.view);
    reflected.to_eye = life.view.to_eye * life.mirror;
    reflected.to_light = reflected.to_eye * life.to_light;
    draw_objects(frame, reflected);

    State glass = textured(life.view, TEXTURED);
    glass.blend = ALPHA;
    frame.draws.push_back({glass, StillLife::floor, StillLife::squares});
}

// Flattened triangles overlap, and darkening by each would blotch the shadow. So they only mark
// the stencil, and then one rectangle darkens every marked pixel once.
void draw_shadows(Frame& frame, const StillLife& life) {
    State mark = life.view;
    mark.to_eye = life.view.to_eye * life.flatten;
    mark.write_colour = 0;
    mark.on_pass = SET;
    mark.stencil_reference = 1;
    frame.draws.push_back({mark, StillLife::knot});
    frame.draws.push_back({mark, StillLife::marbles});

    State darken = plain_state();
    darken.stencil_test = EQUAL;
    darken.stencil_reference = 1;
    darken.blend = MULTIPLY;
    frame.draws.push_back({darken, StillLife::shade});
}

Frame finished(const StillLife& life) {
    Frame frame = life.frame;
    draw_sky(frame);
    draw_shiny_floor(frame, life);
    draw_shadows(frame, life);
    draw_objects(frame, solid(life.view));
    return frame;
}

// The scene as far as the early stages take it, with meshes coarse enough to be seen.
Frame outline(Size size, int primitive) {
    const StillLife life(size, primitive == POINTS ? 16 : 8);
    Frame frame = life.frame;
    State state = life.view;
    state.primitive = primitive;
    for (const size_t mesh : {StillLife::floor, StillLife::knot, StillLife::marbles}) {
        const bool is_floor = mesh == StillLife::floor;
        state.lit = primitive == TRIANGLES && !is_floor ? 1 : 0;
        for (Vertex& v : frame.meshes[mesh]) {
            if (is_floor) v.colour = mix(rgb(0x151b42), rgb(0xb8a8f0), 1.3F * v.colour.w);
        }
        if (primitive == LINES) frame.meshes[mesh] = edges_of(frame.meshes[mesh]);
        frame.draws.push_back({state, mesh});
    }
    return frame;
}

Frame with_textures(const StillLife& life, bool depth_test) {
    Frame frame = life.frame;
    State state = solid(life.view);
    state.depth_test = depth_test ? LESS : ALWAYS;
    draw_sky(frame);
    frame.draws.push_back({textured(life.view, TEXTURED), StillLife::floor, StillLife::squares});
    draw_objects(frame, state);
    return frame;
}

}  // namespace

Computation scene(const harness::Setup& setup, const Problem& problem, Pipeline& pipeline) {
    const StillLife life(problem.size, detail_for(problem.size));
    Pass effect;
    effect.fragment_program = problem.effect;
    pipeline.compile(effect);
    Computation computation = draw_frame(setup, pipeline, finished(life));
    computation.pictures = [=, &pipeline, result = computation.pictures,
                            runtime = setup.runtime()] {
        Pictures pictures = result();
        if (!effect.fragment_program.empty()) {
            pictures.emplace(
                pictures.begin(), "scene_effect",
                picture_of(runtime, pipeline, finished(life), effect.fragment_program));
        }
        const auto add = [&](const std::string& name, const Frame& frame) {
            pictures.emplace_back("scene_" + name, picture_of(runtime, pipeline, frame));
        };
        add("1_vertices", outline(life.frame.size, POINTS));
        add("2_clipped", outline(life.frame.size, LINES));
        add("3_rasterised", outline(life.frame.size, TRIANGLES));
        add("4_textured", with_textures(life, false));
        add("5_depth_tested", with_textures(life, true));
        add("6_blended", finished(life));
        return pictures;
    };
    return computation;
}

}  // namespace steps
