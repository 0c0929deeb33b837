// Two questions of geometry, answered by counting fragments: which of some balls are hidden, and
// does a star touch a ring?
#include "scenery/shapes.hpp"
#include "steps/steps.hpp"

namespace steps {
namespace {

using namespace gfx;

constexpr size_t ball_count = 12;
constexpr size_t pair_count = 3;

// A ball's fragments pass where no other came nearer. Nothing is written, so each count is
// independent of the others.
State is_it_visible(State state) {
    state.depth_test = LESS_EQUAL;
    state.write_depth = state.write_colour = 0;
    return state;
}

// The first shape leaves its mark in the stencil. The second passes only where it finds that.
void ask_for_collision(Frame& frame, size_t first, size_t second, int mark) {
    State state = plain_state();
    state.stencil_reference = mark;
    state.on_pass = SET;
    frame.draws.push_back({state, first});
    state.on_pass = KEEP;
    state.stencil_test = EQUAL;
    frame.draws.push_back({state, second});
}

// The first is large and in front. `hidden` turns a ball orange.
void add_balls(Frame& frame, std::uint64_t seed, const std::vector<std::int64_t>& hidden) {
    const std::vector<float> jitter = host::random_floats(2 * ball_count, seed, 0);
    for (size_t i = 0; i < ball_count; ++i) {
        const float place = static_cast<float>(i) / ball_count;
        const float4 small{7.6F * place - 3.8F, 0.75F * jitter[2 * i],
                           -1.8F + 1.1F * jitter[2 * i + 1], 1};
        const bool is_hidden =
            std::count(hidden.begin(), hidden.end(), static_cast<std::int64_t>(i)) > 0;
        const float4 colour =
            is_hidden ? rgb(0xff8a2b) : gradient({0x2ed3a2, 0x2f9bff, 0xa55cff}, place);
        const int detail = detail_for(frame.size);
        frame.add(i == 0 ? ball({0, 0, 1.4F, 1}, 1.15F, rgb(0xd5d9ee), detail)
                         : ball(small, 0.36F, colour, detail));
    }
}

// What lies between two closed curves round `centre`. The outer one has `points` spikes.
Mesh flat_shape(Size size, float4 centre, float inner, float outer, int points, unsigned colour) {
    const int corners = points > 0 ? 2 * points : 4 * detail_for(size);
    const float squeeze = static_cast<float>(size.height) / static_cast<float>(size.width);
    return surface(corners, 1, [&](float u, float v) {
        const bool is_dent = points > 0 && std::lround(u * static_cast<float>(corners)) % 2 == 1;
        const float radius = v == 0 ? inner : is_dent ? 0.45F * outer : outer;
        const float4 offset{squeeze * std::sin(2 * pi * u), -std::cos(2 * pi * u)};
        return Vertex{centre + radius * offset, rgb(colour), {}, {}};
    });
}

// A star inside a ring, one across it, and one beside it. Their boxes overlap in all three.
void add_pairs(Frame& frame) {
    const float squeeze =
        static_cast<float>(frame.size.height) / static_cast<float>(frame.size.width);
    const std::array<float4, pair_count> offsets{{{0, 0}, {0.17F, -0.04F}, {0.29F, -0.22F}}};
    for (size_t i = 0; i < pair_count; ++i) {
        const float4 centre{0.6F * static_cast<float>(i) - 0.62F, 0.66F, 0, 1};
        const float4 star = centre + float4{squeeze * offsets[i].x, offsets[i].y};
        frame.draws.push_back(
            {plain_state(), frame.add(flat_shape(frame.size, star, 0, 0.135F, 5, 0xffd84a))});
        const size_t ring = frame.add(flat_shape(frame.size, centre, 0.155F, 0.22F, 0, 0x2f9bff));
        const size_t probe = frame.add(flat_shape(frame.size, star, 0, 0.135F, 5, 0xff3355));
        ask_for_collision(frame, ring, probe, static_cast<int>(i) + 1);
    }
}

// The draws: the background, each ball, each ball's question, and three for each pair.
Frame questions(const Problem& problem, float4 eye, const std::vector<std::int64_t>& hidden) {
    Frame frame{problem.size};
    add_balls(frame, problem.seed, hidden);
    const auto backdrop = [](float u, float v) {
        return Vertex{{2 * u - 1, 2 * v - 1, 0, 1}, mix(rgb(0x2b2d68), rgb(0x0d1230), v), {}, {}};
    };
    frame.draws.push_back({plain_state(), frame.add(surface(1, 1, backdrop))});

    State state = plain_state();
    state.to_eye = look_at(eye, {0, 0, 0, 1});
    state.projection = perspective(2.5F, problem.size);
    state.projection.y.z = 0.3F;  // moves the view up, to leave room for the pairs
    state.to_light = unit({0.5F, 0.6F, 0.6F});
    state.light = state.highlight = {0.7F, 0.68F, 0.6F};
    state.ambient = {0.32F, 0.32F, 0.42F};
    state.lit = state.write_depth = 1;
    state.depth_test = LESS;
    for (size_t i = 0; i < ball_count; ++i) frame.draws.push_back({state, i});
    for (size_t i = 0; i < ball_count; ++i) frame.draws.push_back({is_it_visible(state), i});
    add_pairs(frame);
    return frame;
}

std::string listed(const std::vector<std::int64_t>& numbers) {
    std::string text;
    for (const std::int64_t each : numbers)
        text += (text.empty() ? "" : ", ") + std::to_string(each);
    return text.empty() ? "none" : text;
}

}  // namespace

Computation occlusion(const harness::Setup& setup, const Problem& problem, Pipeline& pipeline) {
    const auto hidden = std::make_shared<std::vector<std::int64_t>>();
    const auto answers = [=](const std::vector<std::int64_t>& counts) {
        std::vector<std::int64_t> colliding;
        hidden->clear();
        for (size_t i = 0; i < ball_count; ++i) {
            if (counts[1 + ball_count + i] == 0) hidden->push_back(static_cast<std::int64_t>(i));
        }
        for (size_t i = 0; i < pair_count; ++i) {
            if (counts[2 * ball_count + 3 * (i + 1)] > 0)
                colliding.push_back(static_cast<std::int64_t>(i));
        }
        return harness::Verdict{
            "",
            {{"hidden", *hidden}, {"colliding", colliding}},
            "hidden balls: " + listed(*hidden) + "; colliding pairs: " + listed(colliding)};
    };
    Computation computation =
        draw_frame(setup, pipeline, questions(problem, {0, 0, 6.5F, 1}, {}), answers);
    computation.pictures = [=, &pipeline, &problem, result = computation.pictures,
                            runtime = setup.runtime()] {
        Pictures pictures = result();
        pictures.emplace_back(
            "occlusion_from_above",
            picture_of(runtime, pipeline, questions(problem, {0, 7.5F, 8.5F, 1}, *hidden)));
        return pictures;
    };
    return computation;
}

}  // namespace steps
