#include "portable/scalar.hpp"

#include <array>

#include "host/compare.hpp"

namespace portable {
namespace {

std::string pair_text(int x, int y) {
    return "(" + std::to_string(x) + ", " + std::to_string(y) + ")";
}

std::string name_of(const View& view) {
    return "'" + view.use->name + "'";
}

class ScalarBackend : public Backend {
public:
    Report run(const Job& job) override {
        run_tiles(job, job.code.scalar);
        return {};
    }
};

}  // namespace

void AccessChecks::refuse_offset(const View& view, int dx, int dy) const {
    if (view.use->access.pattern == Pattern::random) {
        kernel_.fail(name_of(view) + " is declared with random_access: read it with read_at.");
    }
    kernel_.fail("reads " + name_of(view) + " at the offset " + pair_text(dx, dy) +
                 ", but declares only " + pair_text(view.reach.left, view.reach.top) + " to " +
                 pair_text(view.reach.right - 1, view.reach.bottom - 1) +
                 ". Widen the range, or mend the offset.");
}

void AccessChecks::refuse_place(const View& view, int component) const {
    if (phase_ == Phase::after) {
        kernel_.fail("uses " + name_of(view) + " after at.roll, which has left the line's end.");
    }
    if (kernel_.granularity() == Granularity::component) {
        kernel_.fail("picks a component of " + name_of(view) + ", which needs Granularity::pixel.");
    }
    if (component < 0) {
        kernel_.fail("is pixel-wise, so it must pick a component: " + view.use->name + "[0].");
    }
    kernel_.fail("uses component " + std::to_string(component) + " of " + name_of(view) +
                 ", which has only " + std::to_string(view.components) + ".");
}

void AccessChecks::refuse_pattern(const View& view, Pattern needed) const {
    kernel_.fail(
        name_of(view) + " must be declared with " +
        (needed == Pattern::random ? "random_access for read_at." : "range_1d for read_along."));
}

void AccessChecks::refuse_position(const View& view, int x, int y) const {
    kernel_.fail("reads " + name_of(view) + " at " + pair_text(x, y) + ", outside its " +
                 view.image->bounds().text() + ". Declare Edge::clamped or Edge::constant.");
}

void AccessChecks::refuse_early_write(const View& view) const {
    kernel_.fail("is a rolling kernel, so it must write " + name_of(view) + " inside at.roll.");
}

void AccessChecks::report() const {
    if (phase_ != Phase::after) kernel_.fail("must report its results after at.roll.");
}

void AccessChecks::begin_roll() {
    if (kernel_.kind() == Kind::computation) kernel_.fail("is a computation, so it cannot roll.");
    if (phase_ != Phase::before) kernel_.fail("calls at.roll twice, but has only one line.");
    phase_ = Phase::rolling;
}

void rehearse(const Job& job) {
    const Kernel& kernel = *job.kernel;
    std::vector<std::array<float, most_components>> pixels(job.images.size());
    std::vector<View> views;
    for (size_t slot = 0; slot < job.images.size(); ++slot) {
        const ImageUse& use = kernel.uses()[slot];
        pixels[slot].fill(host::poison<float>());
        // With steps of 0, every offset leads to the same pixel.
        views.push_back({use.access.pattern == Pattern::random ? nullptr : pixels[slot].data(), 0,
                         0, 1, job.images[slot].description().components, kernel.reach(slot),
                         &use});
    }
    job.code.scalar(kernel,
                    {{0, 0, 1, 1}, job.passes, Axis::x, views.data(), kernel.parameters().data()});

    for (const View& view : views) {
        for (int c = 0; c < view.components && view.use->role != Role::input; ++c) {
            if (host::same_bits(view.first[c], host::poison<float>())) {
                kernel.fail("never writes component " + std::to_string(c) + " of " + name_of(view) +
                            ".");
            }
        }
    }
}

BackendPointer scalar_backend() {
    return std::make_shared<ScalarBackend>();
}

}  // namespace portable
