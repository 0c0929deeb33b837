// The mixed back end: two back ends share one region. Since their bits agree, no seam shows.
#include <tuple>

#include "portable/backend.hpp"

namespace portable {
namespace {

// The cut runs beside the lines that a kernel rolls along, never through them.
std::pair<Bounds, Bounds> cut(const Job& job, double first_share) {
    Bounds first = job.region, second = job.region;
    if (job.kernel->kind() != Kind::computation && job.kernel->axis() == Axis::y) {
        first.right = second.left = first.left + static_cast<int>(first.width() * first_share);
    } else {
        first.bottom = second.top = first.top + static_cast<int>(first.height() * first_share);
    }
    return {first, second};
}

class MixedBackend : public Backend {
public:
    MixedBackend(BackendPointer cpu, BackendPointer other, double other_share)
        : cpu_(std::move(cpu)), other_(std::move(other)), other_share_(other_share) {}

    Report run(const Job& job) override {
        Job there = job, here = job;
        std::tie(there.region, here.region) = cut(job, other_share_);
        if (there.region.empty()) return cpu_->run(here);

        // An image's origin need not be zero, so a part of one keeps its coordinates.
        Report report;
        for (size_t slot = 0; slot < job.images.size(); ++slot) {
            Description part = job.images[slot].description();
            part.bounds = there.footprint(slot);
            there.images[slot] = Image(part, other_->device());
            if (job.kernel->uses()[slot].role != Role::input) continue;
            copy(job.images[slot], there.images[slot], part.bounds);
            report.uploaded_bytes += part.bytes();
        }
        other_->run(there);  // returns at once
        if (!here.region.empty()) cpu_->run(here);
        for (size_t slot = 0; slot < job.images.size(); ++slot) {
            if (job.kernel->uses()[slot].role == Role::input) continue;
            copy(there.images[slot], job.images[slot], there.images[slot].bounds());
        }
        return report;
    }

private:
    BackendPointer cpu_;
    BackendPointer other_;
    double other_share_;
};

}  // namespace

BackendPointer mixed_backend(BackendPointer cpu, BackendPointer other, double other_share) {
    if (!cpu->device().is_host())
        throw Error("The first of two mixed back ends must be the CPU's.");
    if (!(other_share >= 0 && other_share <= 1)) throw Error("A back end's share is from 0 to 1.");
    return std::make_shared<MixedBackend>(std::move(cpu), std::move(other), other_share);
}

}  // namespace portable
