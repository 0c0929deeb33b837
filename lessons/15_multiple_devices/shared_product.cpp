#include "shared_product.hpp"

namespace {

char letter_of(std::int64_t worker) {
    const std::string letters = "0123456789abcdefghijklmnopqrstuvwxyz";
    return static_cast<size_t>(worker) < letters.size() ? letters[static_cast<size_t>(worker)]
                                                        : '+';
}

std::string map_of(const SharedProduct& product) {
    std::string map;
    for (size_t block = 0; block < product.owners.size(); ++block) {
        map += letter_of(product.owners[block]);
        map += (block + 1) % product.grid.across() == 0 ? "\n" : " ";
    }
    return map;
}

void describe_shares(const SharedProduct& product, harness::Verdict& verdict) {
    std::vector<std::string> names;
    std::vector<std::string> counts;
    std::vector<double> kernel_ms;
    std::vector<double> transfer_ms;
    if (product.members.size() > 1) verdict.notes = map_of(product);
    for (const auto& [name, effort] : product.members) {
        const auto worker = static_cast<std::int64_t>(names.size());
        const auto count = std::count(product.owners.begin(), product.owners.end(), worker);
        names.push_back(name);
        counts.push_back(std::to_string(count));
        kernel_ms.push_back(effort.kernel_ms);
        transfer_ms.push_back(effort.transfer_ms);
        verdict.notes += letter_of(worker) + (": kernels " + host::number_text(effort.kernel_ms)) +
                         " ms, transfers " + host::number_text(effort.transfer_ms) + " ms on " +
                         name + "\n";
    }
    verdict.details.insert({{"blocks", host::join(counts, "+")},
                            {"blocks_across", static_cast<std::int64_t>(product.grid.across())},
                            {"owners", product.owners},
                            {"workers", names},
                            {"kernel_ms", kernel_ms},
                            {"transfer_ms", transfer_ms}});
}

}  // namespace

Grid grid_of(const harness::Setup& setup) {
    const bool is_cut = setup.parameters().count("CUTS") > 0;
    return {matmul::shape_of(setup), is_cut ? static_cast<int>(setup.parameter("CUTS")) : 1};
}

harness::Trial trial_of(const harness::Setup& setup,
                        const std::function<void(SharedProduct&)>& run) {
    const matmul::Problem& problem = matmul::problem_of(setup);
    const Grid grid = grid_of(setup);
    // A block that reached too far would land in the guard rows after C.
    const size_t count = grid.product().rows() * grid.product().columns();
    const auto c = std::make_shared<std::vector<float>>(count + 2 * grid.product().columns());
    const auto product = std::make_shared<SharedProduct>(
        SharedProduct{grid, {problem.a().data(), problem.b().data(), c->data()}, {}, {}});

    harness::Trial trial = matmul::trial_on_host(
        setup, [=] { return std::vector<float>(c->data(), c->data() + count); });
    trial.poison = [=](bool) {
        std::fill(c->begin(), c->end(), host::poison<float>());
        product->owners.assign(grid.size(), -1);
        product->members.clear();
    };
    trial.run = [=] {
        run(*product);
        return clh::Events();
    };
    trial.check = [=, judge = trial.check] {
        const auto untouched = [](float x) { return host::same_bits(x, host::poison<float>()); };
        if (!std::all_of(c->data() + count, c->data() + c->size(), untouched)) {
            return harness::Verdict{"a block was read to a place past the end of C"};
        }
        harness::Verdict verdict = judge();
        describe_shares(*product, verdict);
        return verdict;
    };
    return trial;
}
