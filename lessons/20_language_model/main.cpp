// Lesson 20: the kernels of a language model, one by one, and then GPT-2 itself.
// The table of steps, with the flags and the checks. The launches are in steps.cpp.
#include <fmt/format.h>

#include <numeric>

#include "gpt2.hpp"
#include "gpt2_pages.hpp"
#include "harness/harness.hpp"
#include "on_host.hpp"
#include "problem.hpp"
#include "steps.hpp"

namespace {

using namespace gpt2;
using harness::Arrays;
using harness::Setup;
using harness::Trial;
using harness::Verdict;
using host::encode_npy;
using on_host::Answer;
using Output = harness::Output<float>;
using Step = harness::StepFor<Problem>;
using Values = std::vector<float>;

constexpr float epsilon = 1e-5F;

harness::Input<Problem> load(const harness::Request& request) {
    Problem problem = parse_problem(request.get("--size", usual_size), request.get("--prompt"),
                                    request.get("--tokens"));
    problem.seed = request.seed;
    return {problem, request.get("--size", usual_size)};
}

// Unless --local says otherwise, a CPU gets groups of one item.
size_t group_of(const Setup& setup) {
    const size_t given = setup.local()[0];
    return setup.local_was_chosen() ? given : std::min(given, usual_group(setup.device()));
}

Size size_of(const Problem& p) {
    return {p.rows, p.columns};
}

host::Shape shape_of(const Problem& p) {
    return {static_cast<size_t>(p.rows), static_cast<size_t>(p.columns)};
}

// An input, on the host and on the device.
struct Operand {
    // The buffer comes first, so that the device can refuse the size before the values are made.
    Operand(const Setup& setup, size_t count, const std::function<Values()>& make)
        : buffer(setup.runtime(), count), values(std::make_shared<const Values>(make())) {
        prefer_large_pages(setup.runtime(), buffer.memory(), buffer.bytes());  // as the model does
        buffer.write(setup.queue(), *values);
    }
    Operand(const Setup& setup, const Problem& p, size_t count, unsigned stream, float spread = 1,
            float middle = 0)
        : Operand(setup, count, [&] { return p.random(count, stream, spread, middle); }) {}

    const float* row(size_t index, size_t columns) const { return &(*values)[index * columns]; }

    Floats buffer;
    std::shared_ptr<const Values> values;
};

// The usual trial. `answer(row)` is what that row of the output must be, or empty to pass it over.
Trial trial_of(const Setup& setup, const clh::Launches& launches, const Output& output,
               const host::Shape& shape, const std::function<Answer(size_t)>& answer,
               const std::map<std::string, std::pair<Operand, host::Shape>>& inputs) {
    Trial trial;
    trial.run = harness::in_order(setup.queue(), launches);
    trial.local = launches.back().group();
    trial.check = [=] {
        const Values actual = output.read();
        host::Comparison comparison(shape);
        for (size_t row = 0; row < shape[0]; ++row) {
            const Answer right = answer(row);
            for (size_t i = 0; i < shape[1]; ++i) {
                const size_t at = row * shape[1] + i;
                if (right.values.empty()) {
                    comparison.add(at, actual[at], 0, HUGE_VAL);  // it must at least be finite
                } else {
                    comparison.add(at, actual[at], right.values[i], right.tolerances[i]);
                }
            }
        }
        return Verdict{comparison.failure()};
    };
    output.watch(trial);
    trial.arrays = [=] {
        Arrays arrays = {{"output", encode_npy(output.read(), shape)}};
        for (const auto& [name, input] : inputs) {
            arrays[name] = encode_npy(*input.first.values, input.second);
        }
        return arrays;
    };
    return trial;
}

// For a step that adds to its output: each run starts from the same residual.
void start_from(const Setup& setup, const Operand& residual, const Output& output, Trial& trial) {
    trial.poison = [=, queue = setup.queue()](bool) {
        CL_CHECK(clEnqueueCopyBuffer(queue, residual.buffer, output.buffer(), 0, 0, output.bytes(),
                                     0, nullptr, nullptr));
    };
}

harness::Work moved(size_t bytes) {
    return {static_cast<double>(bytes), "B"};
}

Step::Prepare try_softmax(decltype(&softmax) step) {
    return [step](const Setup& setup, const Problem& p) {
        const host::Shape shape = shape_of(p);
        const Operand x(setup, size_of(p).elements(), [&] { return p.scores(); });
        const Output y(setup.runtime(), x.buffer.size());
        Kernels kernels(setup.runtime());
        const clh::Launch launch = step(kernels, size_of(p), x.buffer, y.buffer(), group_of(setup));

        const auto answer = [=](size_t r) {
            return on_host::softmax(x.row(r, shape[1]), shape[1]);
        };
        Trial trial = trial_of(setup, {launch}, y, shape, answer, {{"x", {x, shape}}});
        trial.work = moved(2 * y.bytes());
        return trial;
    };
}

Trial try_layer_norm(const Setup& setup, const Problem& p) {
    const host::Shape shape = shape_of(p);
    const Operand x(setup, size_of(p).elements(), [&] { return p.activations(); });
    const Operand gain(setup, p, shape[1], 1, 2);
    const Operand bias(setup, p, shape[1], 2);
    const Output y(setup.runtime(), x.buffer.size());
    Kernels kernels(setup.runtime());
    const clh::Launch launch =
        layer_norm(kernels, size_of(p), x.buffer, {gain.buffer, bias.buffer, epsilon}, y.buffer(),
                   group_of(setup));

    const auto answer = [=](size_t row) {
        return on_host::layer_norm(x.row(row, shape[1]), *gain.values, *bias.values, epsilon);
    };
    Trial trial = trial_of(setup, {launch}, y, shape, answer,
                           {{"x", {x, shape}}, {"gain", {gain, {}}}, {"bias", {bias, {}}}});
    trial.work = moved(2 * y.bytes());
    return trial;
}

Step::Prepare try_finish(bool in_one_launch) {
    return [=](const Setup& setup, const Problem& p) {
        const host::Shape shape = shape_of(p);
        const Size size = size_of(p);
        const Operand x(setup, p, size.elements(), 0, 12);
        const Operand bias(setup, p, shape[1], 1);
        const Operand residual(setup, p, size.elements(), 2);
        const Output y(setup.runtime(), size.elements());
        Kernels kernels(setup.runtime());
        const clh::Launches launches =
            in_one_launch
                ? clh::Launches{fused(kernels.make("fused.cl", "bias_gelu_residual"), size,
                                      x.buffer, bias.buffer, {true, true}, y.buffer())}
                : unfused(kernels, size, x.buffer, bias.buffer, y.buffer());

        const auto answer = [=](size_t row) {
            return on_host::fused(x.row(row, shape[1]), *bias.values, residual.row(row, shape[1]));
        };
        Trial trial =
            trial_of(setup, launches, y, shape, answer,
                     {{"x", {x, shape}}, {"bias", {bias, {}}}, {"residual", {residual, shape}}});
        start_from(setup, residual, y, trial);
        trial.work = moved(3 * y.bytes());  // the least that the job needs, for both steps
        return trial;
    };
}

// With halves it must be right for the rounded weights. Its `error` is against the original ones.
Step::Prepare try_matvec(bool half) {
    return [=](const Setup& setup, const Problem& p) {
        const host::Shape shape = shape_of(p);
        const Operand w(setup, p, size_of(p).elements(), 0);
        const Operand x(setup, p, shape[1], 1);
        const Output y(setup.runtime(), shape[0]);
        Kernels kernels(setup.runtime());
        const Weights weights(setup.runtime(), size_of(p), half);
        place(kernels, size_of(p), p.columns, w.buffer, {0, p.columns, 1}, weights.memory, half)
            .enqueue(setup.queue());
        const clh::Launch launch = matvec(kernels, weights, x.buffer, y.buffer(), group_of(setup));

        const on_host::Vector input(x.values->begin(), x.values->end());
        const Answer exact = on_host::matvec(*w.values, input);
        const Answer right =
            half ? on_host::matvec(on_host::rounded_to_halves(*w.values), input) : exact;
        Trial trial =
            trial_of(setup, {launch}, y, {1, shape[0]}, [=](size_t) { return Answer(right); },
                     {{"weights", {w, shape}}, {"x", {x, {}}}});
        trial.check = [=, check_values = trial.check] {
            return Verdict{check_values().failure,
                           {{"error", on_host::relative_error(y.read(), exact.values)}}};
        };
        trial.work = moved(w.buffer.bytes() / (half ? 2 : 1));
        return trial;
    };
}

Trial try_linear(const Setup& setup, const Problem& p) {
    const host::Shape shape = shape_of(p);
    const Operand w(setup, p, size_of(p).elements(), 0,
                    2 / std::sqrt(static_cast<float>(p.columns)));
    const Operand x(setup, p, shape[1], 1, 3, 1);
    const Operand gain(setup, p, shape[1], 2, 2);
    const Operand norm_bias(setup, p, shape[1], 3);
    const Operand bias(setup, p, shape[0], 4);
    const Operand residual(setup, p, shape[0], 5);
    const Output y(setup.runtime(), shape[0]);
    Kernels kernels(setup.runtime());
    const Linear layer{{size_of(p), w.buffer}, bias.buffer};
    const Norm norm{gain.buffer, norm_bias.buffer, epsilon};
    const clh::Launch launch =
        linear(kernels, &norm, layer, {true, true}, x.buffer, y.buffer(), group_of(setup));

    const auto answer = [=](size_t) {
        const Answer normed =
            on_host::layer_norm(x.values->data(), *gain.values, *norm_bias.values, epsilon);
        return on_host::linear(*w.values, normed, *bias.values, *residual.values);
    };
    Trial trial = trial_of(setup, {launch}, y, {1, shape[0]}, answer,
                           {{"weights", {w, shape}},
                            {"x", {x, {}}},
                            {"gain", {gain, {}}},
                            {"norm_bias", {norm_bias, {}}},
                            {"bias", {bias, {}}},
                            {"residual", {residual, {}}}});
    start_from(setup, residual, y, trial);
    trial.work = moved(w.buffer.bytes());
    return trial;
}

using Attend = clh::Launches (*)(const Setup&, Kernels&, const Attention&, Tokens);

clh::Launches naively(const Setup& setup, Kernels& kernels, const Attention& a, Tokens tokens) {
    const Size size = size_of_scores(a, tokens);
    clh::require_global_memory(setup.device(), clh::bytes_of<float>(2 * size.elements()),
                               "The scores of attention_naive");
    const Floats scores(setup.runtime(), size.elements());
    const Floats weights(setup.runtime(), size.elements());
    const clh::Launch between = softmax_online(kernels, size, scores, weights, group_of(setup));
    return attention_naive(kernels, a, tokens, scores, between, weights);
}

clh::Launches in_tiles(const Setup& setup, Kernels& kernels, const Attention& a, Tokens tokens) {
    const auto queries_per_item = static_cast<int>(setup.parameter("ITEM_Q"));
    return {attention_tiled(kernels, a, tokens, setup.local(), queries_per_item)};
}

clh::Launches by_rows(const Setup& setup, Kernels& kernels, const Attention& a, Tokens tokens) {
    return {attention_row(kernels, a, tokens, group_of(setup))};
}

Step::Prepare try_attention(Attend attend) {
    return [=](const Setup& setup, const Problem& p) {
        const auto heads = static_cast<size_t>(p.heads);
        const auto length = static_cast<size_t>(p.length);
        const auto depth = static_cast<size_t>(p.head_width);
        const size_t count = length * heads * depth;
        const Operand qkv(setup, p, 3 * count, 0, 2);
        const Output out(setup.runtime(), count);
        const Attention attention{p.heads,
                                  p.head_width,
                                  p.length,
                                  1 / std::sqrt(static_cast<float>(depth)),
                                  qkv.buffer,
                                  Floats(setup.runtime(), count),
                                  Floats(setup.runtime(), count),
                                  out.buffer()};
        Kernels kernels(setup.runtime());
        remember(kernels, attention, {0, p.length}).enqueue(setup.queue());
        const clh::Launches launches = attend(setup, kernels, attention, {0, p.length});

        // Of a large problem the host computes a sample: an odd stride meets every place in a tile.
        const double flop = 2.0 * static_cast<double>(count) * (p.length + 1);
        const size_t stride = static_cast<size_t>(flop / 1e9) | 1U;
        const auto answer = [=](size_t row) {
            const size_t head = row % heads;
            const size_t token = row / heads;
            if ((token + head) % stride != 0 && token + 1 != length) return Answer();
            return on_host::attention(*qkv.values, p.heads, p.head_width, static_cast<int>(head),
                                      static_cast<int>(token));
        };
        Trial trial = trial_of(setup, launches, out, {length * heads, depth}, answer,
                               {{"qkv", {qkv, {length, 3, heads, depth}}}});
        trial.local = launches[launches.size() / 2].group();
        trial.work = {flop, "FLOP"};
        return trial;
    };
}

// The weights that one token reads: all of them, except the rows of the other positions.
size_t bytes_for_a_token(const Config& config, bool half) {
    size_t bytes = 0;
    for (const Tensor& each : tensors(config))
        bytes += each.name == "wpe.weight" ? 0 : bytes_of(each, half);
    return bytes;
}

// As many bytes as `generate` reads, in one launch for each token. Whole numbers add up exactly.
Trial try_read(const Setup& setup, const Problem& p) {
    constexpr size_t columns = 4096;
    const size_t rows = clh::divide_up(bytes_for_a_token(p.model, false), columns * sizeof(float));
    const Operand w(setup, rows * columns, [&] {
        Values values = p.random(rows * columns, 0, 1000);
        for (float& value : values) value = static_cast<float>(static_cast<int>(value));
        return values;
    });
    const Output sums(setup.runtime(), rows);
    Kernels kernels(setup.runtime());
    const Weights weights({static_cast<int>(rows), columns}, w.buffer);
    const clh::Launches launches(static_cast<size_t>(p.new_tokens),
                                 read_rows(kernels, weights, sums.buffer(), group_of(setup)));

    const auto answer = [=](size_t row) {
        const float* first = w.row(row, columns);
        return Answer{{std::accumulate(first, first + columns, 0.0)}, {0}};
    };
    Trial trial = trial_of(setup, launches, sums, {rows, 1}, answer, {{"x", {w, {rows, columns}}}});
    trial.work = moved(w.buffer.bytes() * launches.size());
    return trial;
}

Step::Prepare try_generate(bool half) {
    return [=](const Setup& setup, const Problem& p) {
        Options options;
        options.half_weights = half;
        options.group = group_of(setup);
        const auto model = std::make_shared<Model>(setup.runtime(), p.model, options);
        for (const Tensor& each : tensors(p.model)) model->load(each.name, 0, p.tensor(each.name));

        struct Result {
            std::vector<int> tokens;
            std::string failure;
            std::vector<int> judged_text;  // `right` is kept, since a large model's takes seconds
            std::vector<on_host::Vector> right;
        };
        const auto result = std::make_shared<Result>();
        const std::vector<int> prompt = p.prompt();

        // Only decoding is timed: each new token costs one pass through the model.
        Trial trial;
        trial.poison = [=](bool) {
            model->reset();
            if (prompt.size() > 1) model->feed({prompt.begin(), prompt.end() - 1});
            model->wait();
        };
        trial.run = [=] {
            model->feed({prompt.back()});
            try {
                result->tokens = model->generate(p.new_tokens);
            } catch (const BrokenLogits& error) {
                result->failure = error.what();
            }
            return clh::Events();
        };
        trial.check = [=] {
            if (!result->failure.empty()) return Verdict{result->failure};
            std::vector<int> text = prompt;
            text.insert(text.end(), result->tokens.begin(), result->tokens.end() - 1);
            const auto stored = [&](const std::string& name) {
                return half && is_matrix(name) ? on_host::rounded_to_halves(p.tensor(name))
                                               : p.tensor(name);
            };
            if (text != result->judged_text) {
                result->right = on_host::logits(p.model, stored, text, result->tokens.size());
                result->judged_text = text;
            }
            return Verdict{on_host::fault_in_text(result->right, result->tokens, model->logits())};
        };
        trial.arrays = [=] {
            Arrays arrays = {{"prompt", encode_npy(prompt)},
                             {"tokens", encode_npy(result->tokens)},
                             {"logits", encode_npy(model->logits())},
                             {"heads", encode_npy(std::vector{p.model.heads})}};
            for (const auto& [name, rows, columns] : tensors(p.model)) {
                arrays[name] = encode_npy(p.tensor(name), {rows, columns});
            }
            return arrays;
        };
        trial.work = moved(bytes_for_a_token(p.model, half) * static_cast<size_t>(p.new_tokens));
        trial.local = {options.group};
        trial.details = {{"tokens", std::int64_t{p.new_tokens}},
                         {"weight_bytes", static_cast<std::int64_t>(model->weight_bytes())},
                         {"device_bytes", static_cast<std::int64_t>(model->device_bytes())}};
        return trial;
    };
}

std::string tokens_a_second(const std::vector<harness::Record>& records) {
    std::vector<std::string> lines;
    for (const harness::Record& record : records) {
        if (!record.has_rate() || record.details.count("tokens") == 0) continue;
        const auto tokens =
            static_cast<double>(std::get<std::int64_t>(record.details.at("tokens")));
        lines.push_back(fmt::format("{} makes {} tokens a second.", record.step,
                                    host::number_text(1000 * tokens / record.ms)));
    }
    return host::join(lines, "\n");
}

std::vector<Step> steps() {
    const clh::Range group{256};
    const auto file = [](const char* name) {
        return fmt::format("kernels/language_model/{}.cl", name);
    };
    return {
        {"softmax_three_pass", "", "the maximum, the sum, and then the results",
         file("softmax_three_pass"), try_softmax(softmax_three_pass), group},
        {"softmax_online", "softmax_three_pass", "the maximum and the sum in one pass",
         file("softmax_online"), try_softmax(softmax_online), group},
        {"softmax", "softmax_online", "the row stays in registers", file("softmax"),
         try_softmax(softmax), group},
        {"layer_norm", "", "each row to mean 0 and variance 1", file("layer_norm"), try_layer_norm,
         group},
        {"matvec", "", "a matrix times a vector", file("matvec"), try_matvec(false), group},
        {"half_weights", "matvec", "the matrix in 16 bits", file("half_weights"), try_matvec(true),
         group},
        {"unfused", "", "bias, GELU and residual in three launches", file("unfused"),
         try_finish(false)},
        {"fused", "unfused", "the three in one launch", file("fused"), try_finish(true)},
        {"linear", "matvec", "layer norm, matvec, bias, GELU and residual in one launch",
         file("linear"), try_linear, group},
        {"attention_naive", "", "all the scores in global memory", file("attention_naive"),
         try_attention(naively), group},
        {"attention",
         "attention_naive",
         "tiles and online softmax: no matrix of scores",
         file("attention"),
         try_attention(in_tiles),
         {8, 8},
         {{"ITEM_Q", {8, 1, 2, 4}}}},
        {"attention_row", "attention_naive", "a group for each token, as in decoding",
         file("attention_row"), try_attention(by_rows), group},
        {"read", "", "only read as many bytes as generate does: its yardstick", file("read"),
         try_read, group},
        {"generate", "", "GPT-2 with a key-value cache", file("generate"), try_generate(false),
         group},
        {"generate_half", "generate", "the same with half weights", file("generate"),
         try_generate(true), group},
    };
}

}  // namespace

int main(int argc, char** argv) {
    harness::Lesson lesson =
        harness::lesson_for("20_language_model", "A language model", load, steps());
    lesson.flags = {
        {"--size", "SIZE",
         "The matrix, ROWSxCOLUMNS; the attention, BATCHxHEADSxTOKENSxHEAD_WIDTH; or the model: "
         "gpt2, gpt2-medium, gpt2-large, gpt2-xl or VOCABULARYxCONTEXTxWIDTHxHEADSxLAYERSxINNER. "
         "Join several with + (default: " +
             std::string(usual_size) + ")"},
        {"--prompt", "N", "The tokens in the model's random prompt (default: 12)"},
        {"--tokens", "N", "The tokens to generate (default: 20)"}};
    lesson.columns = {"error"};
    lesson.compare_steps = false;  // the steps do different jobs
    lesson.closing_words = tokens_a_second;
    return harness::run(lesson, argc, argv);
}
