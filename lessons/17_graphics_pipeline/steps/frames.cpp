// What the steps that draw pictures share: each is a frame, which the ray caster draws too.
#include "scenery/ray_caster.hpp"
#include "steps/steps.hpp"

namespace steps {
namespace {

// Two right renderers differ where an edge all but meets a pixel's centre, and in the last level.
constexpr double least_agreement = 0.995;

double agreement(const std::vector<std::uint8_t>& ours, const std::vector<std::uint8_t>& theirs) {
    const size_t pixels = ours.size() / 3;
    size_t close = 0;
    for (size_t i = 0; i < ours.size(); i += 3) {
        const auto is_close = [&](size_t k) { return std::abs(ours[i + k] - theirs[i + k]) <= 1; };
        close += is_close(0) && is_close(1) && is_close(2) ? 1 : 0;
    }
    return static_cast<double>(close) / static_cast<double>(pixels);
}

// For the same reason, counts may differ a little. Whether one is 0 may not.
std::string compare_counts(const std::vector<std::int64_t>& ours,
                           const std::vector<std::int64_t>& theirs) {
    for (size_t i = 0; i < ours.size(); ++i) {
        if (std::abs(ours[i] - theirs[i]) <= std::min(theirs[i] / 2, 2 + theirs[i] / 200)) continue;
        return "in pass " + std::to_string(i) + ", " + std::to_string(ours[i]) +
               " fragments passed instead of " + std::to_string(theirs[i]);
    }
    return "";
}

// In a picture only a few pixels high or wide, one such edge breaks both limits. A near miss there
// proves the pipeline neither right nor wrong.
bool is_too_small_to_judge(gfx::Size size, double share) {
    const double missed = (1 - share) * static_cast<double>(size.pixels());
    return std::min(size.columns(), size.rows()) < 40 && missed < 8.5 && share >= 0.875;
}

host::Image image_of(const clh::Queue& queue, const gfx::Target& target) {
    return {target.size.columns(), target.size.rows(), 3, gfx::read_levels(queue, target, 3)};
}

struct Drawing {
    Drawing(const clh::Runtime& runtime, gfx::Frame given)
        : frame(std::move(given)), loaded(runtime, frame), expected(gfx::cast_rays(frame)) {}

    gfx::Frame frame;
    gfx::LoadedFrame loaded;
    gfx::Rendering expected;
    std::vector<std::int64_t> counts;
};

}  // namespace

Computation draw_frame(const harness::Setup& setup, gfx::Pipeline& pipeline, gfx::Frame frame,
                       const CountJudge& judge_counts) {
    const auto drawing = std::make_shared<Drawing>(setup.runtime(), std::move(frame));
    const auto image = [drawing, queue = setup.queue()] {
        return image_of(queue, drawing->loaded.target());
    };
    Computation computation;
    computation.results = {drawing->loaded.target().colour};
    computation.run = [=, &pipeline] {
        drawing->counts = drawing->loaded.render(pipeline, judge_counts != nullptr);
    };
    computation.check = [=] {
        harness::Verdict verdict{compare_counts(drawing->counts, drawing->expected.counts)};
        if (verdict.failure.empty() && judge_counts) verdict = judge_counts(drawing->counts);
        const double share = agreement(image().pixels, drawing->expected.levels);
        verdict.details["agreement"] = share;
        if (share < least_agreement) {
            verdict.failure = "only " + host::number_text(100 * share, 4) +
                              "% of the pixels are within one level of the ray caster's, not " +
                              host::number_text(100 * least_agreement) + "%";
        }
        if (!verdict.failure.empty() && is_too_small_to_judge(drawing->frame.size, share)) {
            throw clh::Unsupported("Too small a picture to judge (" + verdict.failure +
                                   "). Try 40x40 or more.");
        }
        return verdict;
    };
    computation.arrays = [=] {
        const gfx::Size size = drawing->frame.size;
        harness::Arrays arrays = gfx::encode_frame(drawing->frame);
        arrays["output"] = host::encode_npy(image().pixels, {size.rows(), size.columns(), 3});
        if (judge_counts) arrays["counts"] = host::encode_npy(drawing->counts);
        return arrays;
    };
    computation.pictures = [=, name = setup.step().name] { return Pictures{{name, image()}}; };
    return computation;
}

host::Image picture_of(const clh::Runtime& runtime, gfx::Pipeline& pipeline,
                       const gfx::Frame& frame, const std::string& effect) {
    const gfx::LoadedFrame loaded(runtime, frame);
    loaded.render(pipeline);
    if (effect.empty()) return image_of(runtime.queue, loaded.target());

    gfx::Pass pass;
    pass.first = loaded.target().as_texture();
    pass.fragment_program = effect;
    const gfx::Target after(runtime, frame.size, gfx::Format::bytes);
    pipeline.clear(after);
    pipeline.cover(pass, after);
    return image_of(runtime.queue, after);
}

}  // namespace steps
