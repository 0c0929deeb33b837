#include "sgemm/cpu_blocks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace matmul {
namespace {

// Every block packs its panels anew, which takes as long as a few strips.
constexpr size_t fewest_strips = 16;

// Some panels or strips.
struct Span {
    size_t first;
    size_t end;

    size_t size() const { return end - first; }
    // Parts differ in size by 1 at most.
    Span part(size_t index, size_t parts) const {
        return {first + size() * index / parts, first + size() * (index + 1) / parts};
    }
};

// One share for each core. Shares side by side read the same rows of A, and shares above one
// another pack the same panels of B, so choose the grid whose largest share takes the least time.
clh::Range grid_of_shares(size_t panels, size_t strips, size_t cores) {
    clh::Range best;
    double least = HUGE_VAL;
    for (size_t across = 1; across <= std::min(panels, cores); ++across) {
        const size_t down = std::min(strips, cores / across);
        // Packing a panel takes about as long as two strips, and fetching a strip as half a panel.
        const double time = (static_cast<double>(clh::divide_up(panels, across)) + 0.5) *
                            (static_cast<double>(clh::divide_up(strips, down)) + 2);
        if (time >= least) continue;
        least = time;
        best = {across, down};
    }
    return best;
}

// Blocks by the work that is left of their share when they start, with the most first.
using Schedule = std::multimap<size_t, std::pair<Span, Span>, std::greater<>>;

// A block takes about a third of the work that is left, at most. So only the share's end is cut up.
void add_share(Span panels, Span strips, size_t most_panels, Schedule& schedule) {
    size_t work = panels.size() * strips.size();
    const size_t across = clh::divide_up(panels.size(), most_panels);
    for (size_t x = 0; x < across; ++x) {
        const Span columns = panels.part(x, across);
        for (Span rest = strips; rest.size() > 0;) {
            size_t height = std::max(work / 3 / columns.size(), fewest_strips);
            if (rest.size() < height + std::max(fewest_strips, height / 2)) height = rest.size();
            schedule.insert({work, {columns, {rest.first, rest.first + height}}});
            rest.first += height;
            work -= height * columns.size();
        }
    }
}

}  // namespace

std::vector<Block> blocks_of_c(const Shape& shape, const Grain& grain, size_t cores) {
    const Span panels{0, clh::divide_up(shape.columns(), grain.panel_columns)};
    const Span strips{0, clh::divide_up(shape.rows(), grain.strip_rows)};
    const clh::Range grid = grid_of_shares(panels.size(), strips.size(), cores);
    Schedule schedule;
    for (size_t x = 0; x < grid[0]; ++x) {
        for (size_t y = 0; y < grid[1]; ++y) {
            add_share(panels.part(x, grid[0]), strips.part(y, grid[1]), grain.most_panels,
                      schedule);
        }
    }

    const auto column = [&](size_t panel) {
        return static_cast<cl_int>(std::min(panel * grain.panel_columns, shape.columns()));
    };
    const auto row = [&](size_t strip) {
        return static_cast<cl_int>(std::min(strip * grain.strip_rows, shape.rows()));
    };
    std::vector<Block> blocks;
    for (const auto& entry : schedule) {
        const auto& [columns, rows] = entry.second;
        blocks.push_back(
            {column(columns.first), column(columns.end), row(rows.first), row(rows.end)});
    }
    return blocks;
}

}  // namespace matmul
