#include "steps.hpp"

#include "filters.hpp"
#include "portable/iterate.hpp"

using namespace portable;

namespace {

template <class K>
Prepared one_pass(const Problem& problem, Backend& backend) {
    const K kernel = problem.configured(K());
    const Image source = problem.source.on(backend.device());
    const Image target(source.description(), backend.device());
    return {target, [=, &backend] { return iterate(backend, kernel, {source, target}); }};
}

Report joined(Report first, const Report& second) {
    for (const clh::Event& event : second.events) first.events.push_back(event);
    first.uploaded_bytes += second.uploaded_bytes;
    return first;
}

}  // namespace

namespace steps {

Prepared gradient(const Problem& problem, Backend& backend) {
    const auto kernel = problem.configured(filters::Gradient());
    const Image target(problem.source.description(), backend.device());
    return {target, [=, &backend] { return iterate(backend, kernel, {target}); }};
}

Prepared invert(const Problem& problem, Backend& backend) {
    return one_pass<filters::Invert>(problem, backend);
}

Prepared saturation(const Problem& problem, Backend& backend) {
    return one_pass<filters::Saturation>(problem, backend);
}

Prepared gamma(const Problem& problem, Backend& backend) {
    return one_pass<filters::Gamma>(problem, backend);
}

Prepared blur(const Problem& problem, Backend& backend) {
    return one_pass<filters::Blur>(problem, backend);
}

Prepared warp(const Problem& problem, Backend& backend) {
    return one_pass<filters::Warp>(problem, backend);
}

Prepared rolling_blur(const Problem& problem, Backend& backend) {
    const auto along_rows = problem.configured(filters::RollingBlur(Axis::x));
    const auto down_columns = problem.configured(filters::RollingBlur(Axis::y));
    const Image source = problem.source.on(backend.device());
    const Image between({source.bounds(), 3, PixelType::float32}, backend.device());
    const Image target(source.description(), backend.device());
    return {target, [=, &backend] {
                const Report first = iterate(backend, along_rows, {source, between});
                return joined(first, iterate(backend, down_columns, {between, target}));
            }};
}

// Two passes. The one-pass formula, the mean of the squares less the square of the mean, subtracts
// two nearly equal numbers when a picture is nearly flat.
Prepared statistics(const Problem& problem, Backend& backend) {
    const Image source = problem.source.on(backend.device());
    const Image table({{0, 0, 4, 1}, 3});
    const auto run = [=, &backend] {
        const float pixels = static_cast<float>(source.bounds().width() * source.bounds().height());
        const filters::Totals totals;
        const Report first = iterate(backend, totals, {source});
        std::vector<float> mean = first[totals.total];
        for (float& each : mean) each /= pixels;

        const filters::Spread spread;
        const Image centre({{0, 0, 1, 1}, 3}, mean, backend.device());
        const Report second = iterate(backend, spread, {source, centre});
        for (int c = 0; c < 3; ++c) {
            const float row[] = {mean[c], second[spread.squares][c] / pixels,
                                 first[totals.lowest][c], first[totals.highest][c]};
            std::copy(row, row + 4, table.floats() + table.description().index(0, 0, c));
        }
        return joined(first, second);
    };
    return {table, run, {"mean", "variance", "minimum", "maximum"}};
}

}  // namespace steps

std::vector<std::string> parameter_names() {
    std::vector<std::string> names;
    for (const Kernel& kernel :
         std::initializer_list<Kernel>{filters::Invert(), filters::Saturation(), filters::Gamma(),
                                       filters::Blur(), filters::Warp()}) {
        for (const Parameter& parameter : kernel.parameters()) names.push_back(parameter.name);
    }
    return names;
}

int blur_radius(const Problem& problem) {
    const auto blur = problem.configured(filters::Blur());
    return blur.reach(blur.source.slot).right - 1;
}

std::string simd_instruction_set() {
    return Simd<filters::Blur>::code.instruction_set;
}
