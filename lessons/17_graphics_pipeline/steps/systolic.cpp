// A systolic array (Kung and Leiserson, 1978): a row of small cells that talk only to their
// neighbours, all to one clock. Here a cell is a pixel, and a tick is a pass.
#include "scenery/shapes.hpp"
#include "steps/steps.hpp"

namespace steps {
namespace {

using namespace gfx;

struct CellRow {
    CellRow(const clh::Runtime& runtime, const std::vector<float>& registers,
            std::vector<float> input, bool sorting)
        : start{{runtime, registers}, size_of(registers.size() / 4, 1), 4},
          turns{Target(runtime, start.size, Format::floats),
                Target(runtime, start.size, Format::floats)},
          feed(std::move(input)),
          history(runtime, registers.size() * feed.size()),
          sorts(sorting) {}

    // Register x of a cell after a tick, from what `history` held.
    float x(const std::vector<float>& all, size_t tick, size_t cell) const {
        return all[4 * (tick * start.size.columns() + cell)];
    }

    Texture start;
    std::array<Target, 2> turns;
    std::vector<float> feed;     // for the first cell, one value a tick
    clh::Buffer<float> history;  // a copy of all cells after each tick
    bool sorts;
};

// A pass cannot read what it writes, so two targets take turns.
void run_cells(const clh::Queue& queue, Pipeline& pipeline, Pass pass, const CellRow& row) {
    pass.first = row.start;
    for (size_t tick = 0; tick < row.feed.size(); ++tick) {
        const Target& cells = row.turns[tick % 2];
        pass.state.uniforms = {row.feed[tick], row.sorts ? 1.0F : 0.0F};
        pipeline.cover(pass, cells);
        pass.first = cells.as_texture();
        CL_CHECK(clEnqueueCopyBuffer(queue, cells.colour, row.history, 0,
                                     tick * cells.colour.bytes(), cells.colour.bytes(), 0, nullptr,
                                     nullptr));
    }
}

// The last value enters at tick n - 1 and may have n - 1 cells to go. Infinity means "nothing".
CellRow sorter(const clh::Runtime& runtime, std::vector<float> values) {
    const float nothing = std::numeric_limits<float>::infinity();
    const std::vector<float> registers(4 * values.size(), nothing);
    values.resize(2 * values.size() - 1, nothing);
    return {runtime, registers, values, true};
}

// The sum for sample j leaves the last cell at tick j + cells - 1.
CellRow filterer(const clh::Runtime& runtime, const std::vector<float>& weights,
                 std::vector<float> samples) {
    std::vector<float> registers;
    for (const float weight : weights) registers.insert(registers.end(), {0, 0, 0, weight});
    samples.resize(samples.size() + weights.size() - 1);
    return {runtime, registers, samples, false};
}

// A smoothing filter, and a noisy wave for it. Both rows then run for the same number of ticks.
struct Streams {
    Streams(size_t cells, std::uint64_t seed)
        : values(host::random_floats(cells, seed, 0)),
          weights(host::random_floats(cells / 4 + 1, seed, 1)),
          samples(host::random_floats(2 * cells - weights.size(), seed, 2)) {
        for (float& weight : weights)
            weight = (1.4F + weight / 2) / static_cast<float>(weights.size());
        for (size_t j = 0; j < samples.size(); ++j) {
            samples[j] = 0.5F * samples[j] + 0.8F * std::sin(0.2F * static_cast<float>(j));
        }
    }

    // The sorted values, then the filtered samples.
    std::vector<double> expected() const {
        std::vector<double> all(values.begin(), values.end());
        std::sort(all.begin(), all.end());
        for (size_t j = 0; j < samples.size(); ++j) {
            double& sum = all.emplace_back(0);
            for (size_t i = 0; i <= j && i < weights.size(); ++i)
                sum += double{weights[i]} * samples[j - i];
        }
        return all;
    }

    std::vector<float> values, weights, samples;
};

std::vector<float> results_of(const clh::Queue& queue, const CellRow& sorting,
                              const CellRow& filtering) {
    std::vector<float> results;
    const std::vector<float> kept = sorting.history.read(queue);
    for (size_t cell = 0; cell < sorting.start.size.columns(); ++cell) {
        results.push_back(sorting.x(kept, sorting.feed.size() - 1, cell));
    }
    const std::vector<float> sums = filtering.history.read(queue);
    const size_t last = filtering.start.size.columns() - 1;
    for (size_t tick = last; tick < filtering.feed.size(); ++tick)
        results.push_back(filtering.x(sums, tick, last));
    return results;
}

// Time runs to the right. From the top: what is fed, a gap, and register x of each cell.
host::Image tick_by_tick(const clh::Queue& queue, const CellRow& row) {
    constexpr int side = 8;
    const std::vector<float> history = row.history.read(queue);
    const Size size{static_cast<int>(row.feed.size()) * side + 1,
                    (row.start.size.width + 2) * side + 1};
    return paint(size, [&](int x, int y) {
        if (x % side == 0 || y % side == 0 || y / side == 1) return rgb(0x0d1230);
        const auto tick = static_cast<size_t>(x / side);
        const float value =
            y < side ? row.feed[tick] : row.x(history, tick, static_cast<size_t>(y / side - 2));
        if (!std::isfinite(value)) return rgb(0x1a2048);
        return gradient({0x7a4dff, 0x2f7bff, 0x19c6d9, 0x4be0a0, 0xffd84a, 0xff9432, 0xff4d6d},
                        (value + 1) / 2);
    });
}

}  // namespace

Computation systolic(const harness::Setup& setup, const Problem& problem, Pipeline& pipeline) {
    const Streams streams(static_cast<size_t>(setup.parameter("cells")), problem.seed);
    const CellRow sorting = sorter(setup.runtime(), streams.values);
    const CellRow filtering = filterer(setup.runtime(), streams.weights, streams.samples);
    for (const CellRow* row : {&sorting, &filtering}) {
        for (const Target& target : row->turns) pipeline.clear(target);
    }
    Pass pass;
    pass.fragment_program = setup.step().kernel_file;
    pipeline.compile(pass);
    const clh::Queue& queue = setup.queue();

    Computation computation;
    computation.results = {sorting.history, filtering.history};
    computation.run = [=, &pipeline] {
        run_cells(queue, pipeline, pass, sorting);
        run_cells(queue, pipeline, pass, filtering);
    };
    computation.check = [=] {
        const std::vector<float> results = results_of(queue, sorting, filtering);
        const std::vector<double> expected = streams.expected();
        // Sorting is exact. A sum's terms come to less than 2.5 in all, and each adds a rounding.
        const double rounding = 2.5 * 0x1p-24 * static_cast<double>(streams.weights.size() + 1);
        host::Comparison comparison({results.size()});
        for (size_t i = 0; i < results.size(); ++i) {
            comparison.add(i, results[i], expected[i], i < streams.values.size() ? 0 : rounding);
        }
        return harness::Verdict{comparison.failure()};
    };
    computation.arrays = [=] {
        return harness::Arrays{{"values", host::encode_npy(streams.values)},
                               {"weights", host::encode_npy(streams.weights)},
                               {"samples", host::encode_npy(streams.samples)},
                               {"output", host::encode_npy(results_of(queue, sorting, filtering))}};
    };
    computation.pictures = [=] {
        return Pictures{{"systolic_sort", tick_by_tick(queue, sorting)},
                        {"systolic_filter", tick_by_tick(queue, filtering)}};
    };
    return computation;
}

}  // namespace steps
