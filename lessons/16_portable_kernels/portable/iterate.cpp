// What all back ends share: the checks before a job, and the results after it.
#include "portable/iterate.hpp"

#include "host/text.hpp"
#include "portable/merge.hpp"

namespace portable {
namespace {

// The uses for which the caller passes an image.
std::vector<ImageUse> passed_uses(const Kernel& kernel, size_t given) {
    std::vector<ImageUse> uses;
    std::vector<std::string> names;
    for (const ImageUse& use : kernel.uses()) {
        if (use.role == Role::result) continue;
        uses.push_back(use);
        names.push_back(use.name);
    }
    if (uses.size() != given) {
        kernel.fail("takes " + std::to_string(uses.size()) + " images (" + host::join(names, ", ") +
                    "), not " + std::to_string(given) + ".");
    }
    return uses;
}

// The image that sets the default region and the number of components.
const Image& leading_image(const Kernel& kernel, const std::vector<Image>& images) {
    const bool reduces = kernel.kind() == Kind::reduction;
    const std::vector<ImageUse> uses = passed_uses(kernel, images.size());
    for (size_t i = 0; i < uses.size(); ++i) {
        if (reduces || uses[i].role == Role::output) return images[i];
    }
    kernel.fail(reduces ? "declares no input." : "declares no output.");
}

void check_image(const Job& job, size_t slot, const Device& device) {
    const Kernel& kernel = *job.kernel;
    const ImageUse& use = kernel.uses()[slot];
    const Image& image = job.images[slot];
    const std::string name = "'" + use.name + "'";
    if (!(image.device() == device)) {
        kernel.fail(name + " is on " + image.device().name() + ", but this back end needs it on " +
                    device.name() + ". Copy it there with image.on(backend.device()).");
    }
    if (kernel.granularity() == Granularity::component &&
        image.description().components != job.passes) {
        kernel.fail("is component-wise, so all its images need " + std::to_string(job.passes) +
                    " components, but " + name + " is " + image.description().text() + ".");
    }
    if (use.role == Role::result) return;
    const Bounds needed = with_halo(job.region, kernel.reach(slot));
    if (use.edge == Edge::none && use.access.pattern != Pattern::random &&
        !image.bounds().contains(needed)) {
        kernel.fail("needs " + needed.text() + " of " + name + ", which is " +
                    image.bounds().text() + ". Choose a smaller region" +
                    (use.role == Role::input ? ", or declare an edge." : "."));
    }
    for (size_t other = 0; other < job.images.size() && use.role == Role::output; ++other) {
        if (other != slot && image.shares_pixels_with(job.images[other])) {
            kernel.fail(name + " and '" + kernel.uses()[other].name +
                        "' are the same image. An output needs one of its own.");
        }
    }
}

Bounds pieces_of(const Bounds& region) {
    return {region.left, 0, region.right, clh::divide_up(region.height(), piece_rows)};
}

}  // namespace

Bounds Job::footprint(size_t slot) const {
    const ImageUse& use = kernel->uses()[slot];
    const Bounds& all = images[slot].bounds();
    if (use.role == Role::result) return pieces_of(region);
    if (use.access.pattern == Pattern::random) return all;
    const Bounds wanted = with_halo(region, kernel->reach(slot));
    // Never empty: a region far outside a clamped image still reads its nearest pixels.
    return {all.clamp_x(wanted.left), all.clamp_y(wanted.top), all.clamp_x(wanted.right - 1) + 1,
            all.clamp_y(wanted.bottom - 1) + 1};
}

Report iterate(Backend& backend, const Kernel& kernel, const Code& code,
               const std::vector<Image>& images, const std::optional<Bounds>& region) {
    const Description& leading = leading_image(kernel, images).description();
    const int passes = kernel.granularity() == Granularity::component ? leading.components : 1;
    Job job{&kernel, code, {}, region.value_or(leading.bounds), passes};
    if (job.region.empty() || !whole_plane.contains(job.region)) {
        kernel.fail("the region " + job.region.text() + " is empty, or too far from zero.");
    }
    auto next = images.begin();
    for (const ImageUse& use : kernel.uses()) {
        job.images.push_back(use.role != Role::result
                                 ? *next++
                                 : Image({pieces_of(job.region), passes}, backend.device()));
    }
    for (size_t slot = 0; slot < job.images.size(); ++slot)
        check_image(job, slot, backend.device());
    rehearse(job);

    Report report = backend.run(job);
    report.results.resize(job.images.size());
    for (size_t slot = 0; slot < job.images.size(); ++slot) {
        const ImageUse& use = kernel.uses()[slot];
        if (use.role == Role::result)
            report.results[slot] = merge_pieces(use.merge, job.images[slot]);
    }
    return report;
}

}  // namespace portable
