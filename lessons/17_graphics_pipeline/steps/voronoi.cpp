// Which site is nearest to each pixel? Every site draws its index as a colour and its distance as
// a depth, and the depth test keeps the nearest (after Hoff and others, 1999).
#include "scenery/shapes.hpp"
#include "steps/steps.hpp"

namespace steps {
namespace {

using namespace gfx;

// A square round each site, with a pixel to spare, as far as it lies on the screen.
Mesh squares(const std::vector<float>& sites, float reach, Size size) {
    const auto place = [&](float site, double side, int pixels) {
        const double edge = site + side * (reach * 1.001 + 1);
        return static_cast<float>(std::clamp(2 * edge / pixels - 1, -1.0, 1.0));
    };
    Mesh mesh;
    for (size_t i = 0; i < sites.size() / 2; ++i) {
        const float x = sites[2 * i];
        const float y = sites[2 * i + 1];
        add_rectangle(mesh, {place(x, -1, size.width), place(y, -1, size.height)},
                      {place(x, 1, size.width), place(y, 1, size.height)},
                      {{}, {static_cast<float>(i)}, {}, {x, y}});
    }
    return mesh;
}

// If every site covered every pixel, the cost would be their product. So each reaches only a
// little way, and the reach doubles until the stencil shows that no pixel was left out.
void find_nearest(const clh::Runtime& runtime, Pipeline& pipeline, Pass nearest,
                  const std::vector<float>& sites, const Target& target) {
    nearest.state.depth_test = LESS;
    nearest.state.write_depth = 1;
    nearest.state.on_pass = INCREMENT;
    Pass unreached;
    unreached.state.stencil_test = EQUAL;
    unreached.state.write_colour = 0;

    pipeline.clear(target, {}, std::numeric_limits<float>::infinity());
    float reach = std::sqrt(1 + 4 * static_cast<float>(target.size.pixels()) /
                                    static_cast<float>(sites.size()));
    for (; std::isfinite(reach); reach *= 2) {
        nearest.state.uniforms.x = reach * reach;
        pipeline.draw(nearest, {runtime, squares(sites, reach, target.size)}, target);
        pipeline.start_counting(target);
        pipeline.cover(unreached, target);
        if (pipeline.stop_counting() == 0) break;
    }
}

// Searches, in double precision, the sites whose x alone does not rule them out.
std::string nearer_site(const std::vector<float>& sites, const std::vector<float>& ids, Size size) {
    std::vector<std::pair<double, double>> by_x;
    for (size_t i = 0; i < sites.size(); i += 2) by_x.emplace_back(sites[i], sites[i + 1]);
    std::sort(by_x.begin(), by_x.end());
    const auto* const end = by_x.data() + by_x.size();
    for (size_t i = 0; i < ids.size(); ++i) {
        const size_t row = i / size.columns();
        const double x = static_cast<double>(i % size.columns()) + 0.5;
        const double y = static_cast<double>(row) + 0.5;
        const auto pixel = [&] {
            return "pixel (" + std::to_string(i % size.columns()) + ", " + std::to_string(row) +
                   ")";
        };
        if (!(ids[i] >= 0 && ids[i] < static_cast<float>(by_x.size())))
            return pixel() + " has no site";
        const auto id = static_cast<size_t>(ids[i]);
        // Less what rounding to float can hide.
        const double limit = std::hypot(sites[2 * id] - x, sites[2 * id + 1] - y) * (1 - 0x1p-21);
        const auto* site =
            std::lower_bound(std::as_const(by_x).data(), end, std::pair(x - limit, 0.0));
        for (; site != end && site->first < x + limit; ++site) {
            const double dx = site->first - x;
            const double dy = site->second - y;
            if (dx * dx + dy * dy >= limit * limit) continue;
            return pixel() + " has site " + std::to_string(id) + ", but another is nearer";
        }
    }
    return "";
}

// Stained glass: a colour for each site, darker with the depth, and lead between the panes.
host::Image stained_glass(const std::vector<float>& sites, const std::vector<float>& ids,
                          const std::vector<float>& depths, Size size) {
    const float spacing =
        std::sqrt(2 * static_cast<float>(size.pixels()) / static_cast<float>(sites.size()));
    const int lead = 1 + static_cast<int>(spacing / 48);
    const auto at = [&](int x, int y) {
        return static_cast<size_t>(std::clamp(y, 0, size.height - 1)) * size.columns() +
               static_cast<size_t>(std::clamp(x, 0, size.width - 1));
    };
    return paint(size, [&](int x, int y) {
        const float id = ids[at(x, y)];
        if (!(id >= 0 && 2 * id < static_cast<float>(sites.size()))) return float4{};
        const float away = std::sqrt(depths[at(x, y)]) / spacing;
        if (away < 0.05F) return rgb(0xffffff);
        for (const size_t other :
             {at(x + lead, y), at(x, y + lead), at(x - lead, y), at(x, y - lead)}) {
            if (ids[other] != id) return rgb(0x0d1230);
        }
        const float across = sites[2 * static_cast<size_t>(id)] / static_cast<float>(size.width);
        const float4 pane =
            gradient({0x7a4dff, 0x2f7bff, 0x19c6d9, 0x4be0a0, 0xffd84a, 0xff9432, 0xff4d6d},
                     0.75F * across + 0.25F * std::fmod(id * 0.618034F, 1.0F));
        return mix(mix(pane, rgb(0xffffff), 0.5F * std::exp(-7 * away)), rgb(0x151b42),
                   std::min(0.55F * away * away, 0.7F));
    });
}

std::vector<float> random_sites(const Problem& problem) {
    std::vector<float> sites =
        host::random_floats(2 * problem.count.value_or(120), problem.seed, 0);
    for (size_t i = 0; i < sites.size(); ++i) {
        sites[i] = (sites[i] + 1) / 2 *
                   static_cast<float>(i % 2 == 0 ? problem.size.width : problem.size.height);
    }
    return sites;
}

}  // namespace

Computation voronoi(const harness::Setup& setup, const Problem& problem, Pipeline& pipeline) {
    const std::vector<float> sites = problem.sites.empty() ? random_sites(problem) : problem.sites;
    const clh::Runtime& runtime = setup.runtime();
    const Target target(runtime, problem.size, Format::floats);
    Pass nearest;
    nearest.fragment_program = setup.step().kernel_file;
    pipeline.compile(nearest);
    const auto ids = [=] { return read_red(runtime.queue, target); };

    Computation computation;
    computation.results = {target.colour};
    computation.run = [=, &pipeline] { find_nearest(runtime, pipeline, nearest, sites, target); };
    computation.check = [=] { return harness::Verdict{nearer_site(sites, ids(), target.size)}; };
    computation.arrays = [=] {
        return harness::Arrays{
            {"sites", host::encode_npy(sites, {sites.size() / 2, 2})},
            {"output",
             host::encode_npy(whole_numbers(ids()), {target.size.rows(), target.size.columns()})}};
    };
    computation.pictures = [=] {
        return Pictures{{"voronoi", stained_glass(sites, ids(), target.depth.read(runtime.queue),
                                                  target.size)}};
    };
    return computation;
}

}  // namespace steps
