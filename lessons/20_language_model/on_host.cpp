#include "on_host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numeric>

#include "host/compare.hpp"

namespace gpt2::on_host {
namespace {

using Rows = std::vector<Vector>;

// The roundings of a sum of n terms mostly cancel, so their effect grows like the root of n.
double sum_error(size_t terms) {
    return roundoff * (8 + 2 * std::sqrt(static_cast<double>(terms)));
}

double gelu(double x) {
    return 0.5 * x * (1 + std::tanh(0.7978845608028654 * (x + 0.044715 * x * x * x)));
}

// GELU's slope is below 1.2, which bounds what it makes of the error that x already has.
void finish(double& x, double& tolerance, double bias, double residual) {
    tolerance = 1.2 * tolerance + 16 * roundoff * (std::abs(x + bias) + std::abs(residual));
    x = residual + gelu(x + bias);
}

template <class A, class B>
double dot(const A* a, const B* b, size_t count) {
    return std::transform_reduce(a, a + count, b, 0.0, std::plus(),
                                 [](double x, double y) { return x * y; });
}

void make_probabilities(Vector& x) {
    const double largest = *std::max_element(x.begin(), x.end());
    for (double& value : x) value = std::exp(value - largest);
    const double sum = std::accumulate(x.begin(), x.end(), 0.0);
    for (double& value : x) value /= sum;
}

// Gives x mean 0 and variance 1, and returns what it was divided by.
double standardize(Vector& x, double epsilon) {
    const auto count = static_cast<double>(x.size());
    const double mean = std::accumulate(x.begin(), x.end(), 0.0) / count;
    for (double& value : x) value -= mean;
    const double deviation = std::sqrt(dot(x.data(), x.data(), x.size()) / count + epsilon);
    for (double& value : x) value /= deviation;
    return deviation;
}

// `row(t)` points at this head's query in the row of token t. Its key and value follow, `width`
// apart.
template <class Row>
Vector attend(const Row& row, size_t token, size_t width, size_t head_width, double scale) {
    Vector weights(token + 1);
    for (size_t t = 0; t <= token; ++t) {
        weights[t] = scale * dot(row(token), row(t) + width, head_width);
    }
    make_probabilities(weights);
    Vector result(head_width);
    for (size_t t = 0; t <= token; ++t) {
        for (size_t i = 0; i < head_width; ++i) result[i] += weights[t] * row(t)[2 * width + i];
    }
    return result;
}

Rows normalized(Rows x, const Tensors& tensor, const std::string& name, double epsilon) {
    const std::vector<float> gain = tensor(name + ".weight");
    const std::vector<float> bias = tensor(name + ".bias");
    for (Vector& row : x) {
        standardize(row, epsilon);
        for (size_t i = 0; i < row.size(); ++i) row[i] = row[i] * gain[i] + bias[i];
    }
    return x;
}

// x W + bias, where W has a row for each input.
Rows projected(const Rows& x, const Tensors& tensor, const std::string& name) {
    const std::vector<float> weights = tensor(name + ".weight");
    const std::vector<float> bias = tensor(name + ".bias");
    Rows y(x.size(), Vector(bias.begin(), bias.end()));
    for (size_t input = 0; input < x[0].size(); ++input) {
        const float* row = &weights[input * bias.size()];
        for (size_t t = 0; t < x.size(); ++t) {
            const double factor = x[t][input];
            for (size_t i = 0; i < bias.size(); ++i) y[t][i] += factor * row[i];
        }
    }
    return y;
}

Rows attended(const Rows& qkv, const Config& config, int layer) {
    const auto width = static_cast<size_t>(config.width);
    const size_t head_width = width / static_cast<size_t>(config.heads);
    Rows y(qkv.size());
    for (size_t token = 0; token < qkv.size(); ++token) {
        for (size_t start = 0; start < width; start += head_width) {
            const Vector head = attend([&](size_t t) { return &qkv[t][start]; }, token, width,
                                       head_width, attention_scale(config, layer));
            y[token].insert(y[token].end(), head.begin(), head.end());
        }
    }
    return y;
}

void add(Rows& x, const Rows& more) {
    for (size_t t = 0; t < x.size(); ++t) {
        std::transform(x[t].begin(), x[t].end(), more[t].begin(), x[t].begin(), std::plus());
    }
}

Rows embedded(const std::vector<int>& text, const Tensors& tensor, size_t width) {
    const std::vector<float> tokens = tensor("wte.weight");
    const std::vector<float> positions = tensor("wpe.weight");
    Rows x(text.size(), Vector(width));
    for (size_t t = 0; t < text.size(); ++t) {
        const float* token = &tokens[static_cast<size_t>(text[t]) * width];
        for (size_t i = 0; i < width; ++i) x[t][i] = double{token[i]} + positions[t * width + i];
    }
    return x;
}

}  // namespace

// Adding a number 2^13 times as large pushes out the 13 bits that a half lacks.
float rounded_to_half(float value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof(bits));
    bits &= 0x7F800000;  // the power of two at or below the value
    float power = 0;
    std::memcpy(&power, &bits, sizeof(bits));
    const float large = std::max(power, 0x1p-14F) * 0x1p13F;
    return std::copysign((std::abs(value) + large) - large, value);
}

// exp turns the rounding of its argument into a relative error, so that grows with the argument.
Answer softmax(const float* x, size_t count) {
    Answer answer{Vector(x, x + count), Vector(count)};
    make_probabilities(answer.values);
    const float largest = *std::max_element(x, x + count);
    for (size_t i = 0; i < count; ++i) {
        const double exponent = std::min(largest - x[i], 100.0F);
        answer.tolerances[i] = answer.values[i] * (sum_error(count) + roundoff * (16 + exponent));
    }
    return answer;
}

// The mean's error is relative to the size of x, and is then divided by the deviation.
Answer layer_norm(const float* x, const std::vector<float>& gain, const std::vector<float>& bias,
                  double epsilon) {
    const size_t count = gain.size();
    Answer answer{Vector(x, x + count), Vector(count)};
    const double size = std::sqrt(dot(x, x, count) / static_cast<double>(count));
    const double deviation = standardize(answer.values, epsilon);
    for (size_t i = 0; i < count; ++i) {
        const double reach = std::abs(gain[i]) * (size / deviation + std::abs(answer.values[i]));
        answer.tolerances[i] = sum_error(count) * reach + roundoff * std::abs(bias[i]);
        answer.values[i] = answer.values[i] * gain[i] + bias[i];
    }
    return answer;
}

Answer fused(const float* x, const std::vector<float>& bias, const float* residual) {
    Answer answer{Vector(x, x + bias.size()), Vector(bias.size())};
    for (size_t i = 0; i < bias.size(); ++i) {
        finish(answer.values[i], answer.tolerances[i], bias[i], residual[i]);
    }
    return answer;
}

Answer matvec(const std::vector<float>& weights, const Vector& x) {
    Answer answer;
    for (size_t start = 0; start < weights.size(); start += x.size()) {
        double sum = 0;
        double squares = 0;
        for (size_t i = 0; i < x.size(); ++i) {
            const double term = weights[start + i] * x[i];
            sum += term;
            squares += term * term;
        }
        answer.values.push_back(sum);
        answer.tolerances.push_back(2 * sum_error(x.size()) * std::sqrt(squares));
    }
    return answer;
}

Answer linear(const std::vector<float>& weights, const Answer& normed,
              const std::vector<float>& bias, const std::vector<float>& residual) {
    Answer answer = matvec(weights, normed.values);
    const size_t columns = normed.values.size();
    for (size_t row = 0; row < bias.size(); ++row) {
        double squares = 0;  // of the errors that the layer norm passes on
        for (size_t i = 0; i < columns; ++i) {
            const double error = weights[row * columns + i] * normed.tolerances[i];
            squares += error * error;
        }
        answer.tolerances[row] += std::sqrt(squares);
        finish(answer.values[row], answer.tolerances[row], bias[row], residual[row]);
    }
    return answer;
}

// The result is a weighted mean of values up to 2. A weight's relative error is its score's error.
Answer attention(const std::vector<float>& qkv, int heads, int head_width, int head, int token) {
    const auto depth = static_cast<size_t>(head_width);
    const size_t width = static_cast<size_t>(heads) * depth;
    const auto row = [&](size_t t) {
        return &qkv[3 * width * t + static_cast<size_t>(head) * depth];
    };
    const auto position = static_cast<size_t>(token);
    return {attend(row, position, width, depth, 1 / std::sqrt(head_width)),
            Vector(depth, 2 * (4 * sum_error(depth) + sum_error(position + 1)))};
}

std::vector<Vector> logits(const Config& config, const Tensors& tensor,
                           const std::vector<int>& text, size_t count) {
    const auto width = static_cast<size_t>(config.width);
    Rows x = embedded(text, tensor, width);
    for (int layer = 0; layer < config.layers; ++layer) {
        const std::string h = "h." + std::to_string(layer) + ".";
        const Rows qkv =
            projected(normalized(x, tensor, h + "ln_1", config.epsilon), tensor, h + "attn.c_attn");
        add(x, projected(attended(qkv, config, layer), tensor, h + "attn.c_proj"));

        Rows inner =
            projected(normalized(x, tensor, h + "ln_2", config.epsilon), tensor, h + "mlp.c_fc");
        for (Vector& row : inner) std::transform(row.begin(), row.end(), row.begin(), gelu);
        add(x, projected(inner, tensor, h + "mlp.c_proj"));
    }
    x.erase(x.begin(), x.end() - static_cast<std::ptrdiff_t>(count));
    x = normalized(x, tensor, "ln_f", config.epsilon);

    const std::vector<float> head = tensor(config.tied_embedding ? "wte.weight" : "lm_head.weight");
    Rows result(count);
    for (size_t start = 0; start < head.size(); start += width) {
        for (size_t t = 0; t < count; ++t)
            result[t].push_back(dot(&head[start], x[t].data(), width));
    }
    return result;
}

std::vector<float> rounded_to_halves(std::vector<float> values) {
    std::transform(values.begin(), values.end(), values.begin(), rounded_to_half);
    return values;
}

double relative_error(const std::vector<float>& actual, const Vector& right) {
    double difference = 0;
    double length = 0;
    for (size_t i = 0; i < right.size(); ++i) {
        difference += (actual[i] - right[i]) * (actual[i] - right[i]);
        length += right[i] * right[i];
    }
    return std::sqrt(difference / length);
}

std::string fault_in_text(const std::vector<Vector>& right, const std::vector<int>& tokens,
                          const std::vector<float>& last_logits) {
    constexpr double tolerance = 1e-4;  // the logits' deviation is about 1
    for (size_t i = 0; i < tokens.size(); ++i) {
        const auto best = std::max_element(right[i].begin(), right[i].end());
        if (right[i][static_cast<size_t>(tokens[i])] >= *best - 2 * tolerance) continue;
        return fmt::format("new token {} is {}, but {} has the largest logit", i, tokens[i],
                           best - right[i].begin());
    }
    const std::string failure = host::compare(last_logits, right.back(), tolerance);
    return failure.empty() ? "" : "the last logits: " + failure;
}

}  // namespace gpt2::on_host
