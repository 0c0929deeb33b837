// What the steps must compute, as plain loops in double precision.
#pragma once

#include <functional>

#include "gpt2_config.hpp"

namespace gpt2::on_host {

using Vector = std::vector<double>;

constexpr double roundoff = 0x1p-24;  // the largest relative error of one float operation

// A right answer, and how far from it each element of a float result may lie.
struct Answer {
    Vector values;
    Vector tolerances;
};

float rounded_to_half(float value);
std::vector<float> rounded_to_halves(std::vector<float> values);

// The length of the difference over that of the right answer.
double relative_error(const std::vector<float>& actual, const Vector& right);

// Each of these three takes one row.
Answer softmax(const float* x, size_t count);
Answer layer_norm(const float* x, const std::vector<float>& gain, const std::vector<float>& bias,
                  double epsilon);
// residual + gelu(x + bias)
Answer fused(const float* x, const std::vector<float>& bias, const float* residual);

// `weights` has a row for each output.
Answer matvec(const std::vector<float>& weights, const Vector& x);
// residual + gelu(W layer_norm(x) + bias)
Answer linear(const std::vector<float>& weights, const Answer& normed,
              const std::vector<float>& bias, const std::vector<float>& residual);

// One token's result in one head. `qkv` has the layout of kernels/language_model/cache.cl.
Answer attention(const std::vector<float>& qkv, int heads, int head_width, int head, int token);

// For each of the last `count` tokens of the text, the logits of the token after it.
using Tensors = std::function<std::vector<float>(const std::string& name)>;
std::vector<Vector> logits(const Config& config, const Tensors& tensor,
                           const std::vector<int>& text, size_t count);

// The host follows the device's text, so one near tie cannot send the two down different paths.
// Each token must be the best, and the last logits, which depend on the whole cache, must agree.
// Says what is wrong, or is empty.
std::string fault_in_text(const std::vector<Vector>& right, const std::vector<int>& tokens,
                          const std::vector<float>& last_logits);

}  // namespace gpt2::on_host
