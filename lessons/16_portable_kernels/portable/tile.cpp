#include "portable/tile.hpp"

namespace portable {
namespace {

// Small enough that a tile and its halo stay in the cache.
constexpr int tile_width = 128;
constexpr int tile_height = 32;
constexpr int lines_per_tile = 32;

Bounds padded(Bounds tile, Axis lane_axis) {
    if (lane_axis == Axis::x) tile.right = tile.left + clh::round_up(tile.width(), most_lanes);
    if (lane_axis == Axis::y) tile.bottom = tile.top + clh::round_up(tile.height(), most_lanes);
    return tile;
}

// Gives one image's View of tile after tile. Where the image itself will do, the view points into
// it; at an edge, for bytes, or for lanes that run down a column, it points into a copy.
class Stage {
public:
    Stage(const Job& job, size_t slot) : image_(job.images[slot]), region_(job.region) {
        view_.components = image_.description().components;
        view_.reach = job.kernel->reach(slot);
        view_.use = &job.kernel->uses()[slot];
        view_.image = &image_;
    }

    View open(const Bounds& tile, Axis lane_axis) {
        if (view_.use->access.pattern == Pattern::random) return view_;
        own_ = tile;
        if (view_.use->role == Role::result) {
            own_.top = (tile.top - region_.top) / piece_rows;
            own_.bottom = own_.top + 1;
        }
        const Bounds area = with_halo(padded(own_, lane_axis), view_.reach);
        const bool is_input = view_.use->role == Role::input;
        // The padding of an output would overwrite pixels that are not ours.
        in_place_ = image_.description().type == PixelType::float32 && lane_axis == Axis::x &&
                    (is_input ? image_.bounds().contains(area) : area == own_);
        if (in_place_) {
            aim(image_.floats(), image_.bounds(), lane_axis);
        } else {
            copy_.resize(Description{area, view_.components}.count());
            aim(copy_.data(), area, lane_axis);
            if (is_input) fill(area);
        }
        return view_;
    }

    void close() const {
        if (view_.use->role == Role::input || in_place_) return;
        for (int c = 0; c < view_.components; ++c) {
            for (int y = own_.top; y < own_.bottom; ++y) {
                const int row = image_.description().index(own_.left, y, c);
                const float* from = &place(own_.left, y, c);
                for (int i = 0; i < own_.width(); ++i)
                    image_.store(row + i, from[i * view_.step_x]);
            }
        }
    }

private:
    void aim(float* pixels, const Bounds& area, Axis lane_axis) {
        view_.step_x = lane_axis == Axis::x ? 1 : area.height();
        view_.step_y = lane_axis == Axis::x ? area.width() : 1;
        view_.step_component = static_cast<std::ptrdiff_t>(area.width()) * area.height();
        view_.first =
            pixels + (own_.left - area.left) * view_.step_x + (own_.top - area.top) * view_.step_y;
    }

    float& place(int x, int y, int c) const {
        return view_.first[(x - own_.left) * view_.step_x + (y - own_.top) * view_.step_y +
                           c * view_.step_component];
    }

    // Only the pixels outside the image go through the edge rule.
    void fill(const Bounds& area) const {
        const Bounds inside = overlap(area, image_.bounds());
        for (int c = 0; c < view_.components; ++c) {
            for (int y = area.top; y < area.bottom; ++y) {
                for (int x = area.left; x < area.right;) {
                    if (!inside.contains(x, y)) {
                        place(x, y, c) = view_.sample(x, y, c);
                        ++x;
                        continue;
                    }
                    const int row = image_.description().index(x, y, c);
                    float* to = &place(x, y, c);
                    for (int i = 0; i < inside.width(); ++i) {
                        to[i * view_.step_x] = image_.load(row + i);
                    }
                    x = inside.right;
                }
            }
        }
    }

    const Image& image_;
    Bounds region_;
    View view_;
    Bounds own_;  // the tile, in the image's coordinates
    bool in_place_ = false;
    std::vector<float> copy_;
};

// A line must not be cut, since its state runs from one end to the other.
Bounds tile_shape(const Kernel& kernel, const Bounds& region) {
    if (kernel.kind() == Kind::computation) return {0, 0, tile_width, tile_height};
    if (kernel.kind() == Kind::reduction) return {0, 0, tile_width, piece_rows};
    if (kernel.axis() == Axis::x) return {0, 0, region.width(), lines_per_tile};
    return {0, 0, lines_per_tile, region.height()};
}

}  // namespace

float View::sample(int x, int y, int component) const {
    if (image == nullptr) return 0;
    const Bounds& bounds = image->bounds();
    if (use->edge == Edge::constant && !bounds.contains(x, y)) return use->outside;
    return image->load(image->description().index(bounds.clamp_x(x), bounds.clamp_y(y), component));
}

void run_tiles(const Job& job, TileFunction body) {
    const Kernel& kernel = *job.kernel;
    const Bounds shape = tile_shape(kernel, job.region);
    // Lanes lie across the direction of rolling: each has a line to itself.
    const Axis lane_axis = kernel.axis() == Axis::x ? Axis::y : Axis::x;
    std::vector<Stage> stages;
    stages.reserve(job.images.size());
    for (size_t slot = 0; slot < job.images.size(); ++slot) stages.emplace_back(job, slot);
    std::vector<View> views(stages.size());

    for (int y = job.region.top; y < job.region.bottom; y += shape.height()) {
        for (int x = job.region.left; x < job.region.right; x += shape.width()) {
            const Bounds tile = overlap(job.region, {x, y, x + shape.width(), y + shape.height()});
            for (size_t i = 0; i < stages.size(); ++i) views[i] = stages[i].open(tile, lane_axis);
            body(kernel, {tile, job.passes, lane_axis, views.data(), kernel.parameters().data()});
            for (const Stage& stage : stages) stage.close();
        }
    }
}

}  // namespace portable
