// A convolution is one rectangle over the whole target, and a fragment program that gathers.
#include "steps/steps.hpp"

namespace steps {
namespace {

std::string compare_with_sums(const std::vector<float>& result, const host::Image& picture,
                              const Problem& problem) {
    const gfx::Size size = size_of(picture.width, picture.height);
    const gfx::Size taps = problem.filter_size;
    host::Comparison comparison({picture.height, picture.width});
    size_t index = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++index) {
            double sum = 0;
            double magnitude = 0;
            for (int k = 0; k < taps.width * taps.height; ++k) {
                const int row =
                    std::clamp(y + k / taps.width - taps.height / 2, 0, size.height - 1);
                const int column =
                    std::clamp(x + k % taps.width - taps.width / 2, 0, size.width - 1);
                const double term =
                    double{problem.filter[k]} * picture.pixels[row * size.width + column];
                sum += term;
                magnitude += std::abs(term);
            }
            const auto roundings = static_cast<double>(taps.pixels() + 1);
            comparison.add(index, result[index], sum, roundings * 0x1p-24 * magnitude);
        }
    }
    return comparison.failure();
}

}  // namespace

Computation convolution(const harness::Setup& setup, const Problem& problem,
                        gfx::Pipeline& pipeline) {
    const host::Image picture = problem.grey_picture();
    const gfx::Size size = size_of(picture.width, picture.height);
    const gfx::Target target(setup.runtime(), size, gfx::Format::floats);
    pipeline.clear(target);

    gfx::Pass pass;
    pass.first = {
        {setup.runtime(), std::vector<float>(picture.pixels.begin(), picture.pixels.end())}, size};
    pass.second = {{setup.runtime(), problem.filter}, problem.filter_size};
    pass.fragment_program = setup.step().kernel_file;
    pipeline.compile(pass);
    const auto result = [=, queue = setup.queue()] { return read_red(queue, target); };

    Computation computation;
    computation.results = {target.colour};
    computation.run = [=, &pipeline] { pipeline.cover(pass, target); };
    computation.check = [=, &problem] {
        return harness::Verdict{compare_with_sums(result(), picture, problem)};
    };
    computation.arrays = [=, &problem] {
        const host::Shape shape{size.rows(), size.columns()};
        const host::Shape taps{problem.filter_size.rows(), problem.filter_size.columns()};
        return harness::Arrays{{"input", host::encode_npy(picture.pixels, shape)},
                               {"filter", host::encode_npy(problem.filter, taps)},
                               {"output", host::encode_npy(result(), shape)}};
    };
    computation.pictures = [=] {
        host::Image image{picture.width, picture.height, 1, {}};
        for (const float sum : result()) image.pixels.push_back(gfx::level_of(sum / 255));
        return Pictures{{"convolution", image}};
    };
    return computation;
}

}  // namespace steps
