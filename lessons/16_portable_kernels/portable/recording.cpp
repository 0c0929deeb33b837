#include "portable/recording.hpp"

#include <cmath>
#include <locale>
#include <sstream>

#include "portable/device.hpp"

namespace portable {
namespace {

thread_local Recording* current_recording = nullptr;

constexpr size_t longest_moved_text = 72;

struct Spelling {
    std::string text;
    Binding binding = Binding::whole;
};

// Floats do not associate: a + b + c needs no brackets, but a + (b + c) keeps them.
bool needs_brackets(Binding outer, Binding inner, bool is_leftmost) {
    if (outer == Binding::whole) return false;
    const bool chains = is_leftmost && (outer == Binding::sum || outer == Binding::product);
    return chains ? inner < outer : inner <= outer;
}

std::string filled(const std::string& pattern, Binding binding, const std::vector<Term>& operands,
                   const std::vector<Spelling>& spellings) {
    std::string text;
    size_t done = 0;
    for (const Term operand : operands) {
        const size_t gap = pattern.find("{}", done);
        const Spelling& inner = spellings[operand.line];
        const bool bracket = needs_brackets(binding, inner.binding, gap == 0);
        text += pattern.substr(done, gap - done) + (bracket ? "(" + inner.text + ")" : inner.text);
        done = gap + 2;
    }
    return text + pattern.substr(done);
}

Term infix(const char* type, Binding binding, Term a, const std::string& sign, Term b) {
    return Recording::value(type, binding, "{} " + sign + " {}", {a, b});
}

}  // namespace

Recording::Recording() {
    if (current_recording != nullptr) throw Error("A kernel's body cannot run another kernel.");
    current_recording = this;
}

Recording::~Recording() {
    current_recording = nullptr;
}

Term Recording::append(const Line& line) {
    current_recording->lines_.push_back(line);
    return {static_cast<int>(current_recording->lines_.size()) - 1};
}

Term Recording::value(const char* type, Binding binding, const std::string& pattern,
                      const std::vector<Term>& operands) {
    return append({Form::value, type, binding, pattern, operands});
}

Term Recording::fixed(Binding binding, const std::string& pattern,
                      const std::vector<Term>& operands) {
    return append({Form::fixed, "", binding, pattern, operands});
}

void Recording::statement(const std::string& pattern, const std::vector<Term>& operands) {
    append({Form::statement, "", Binding::whole, pattern, operands});
}

// For each line, the lines that use it. Going backwards leaves out those that nothing needs.
std::vector<std::vector<size_t>> Recording::users() const {
    std::vector<std::vector<size_t>> users(lines_.size());
    for (size_t i = lines_.size(); i-- > 0;) {
        if (lines_[i].form != Form::statement && users[i].empty()) continue;
        for (const Term operand : lines_[i].operands) users[operand.line].push_back(i);
    }
    return users;
}

std::string Recording::text() const {
    const std::vector<std::vector<size_t>> used_by = users();
    // A value must not move past a statement, which may change a variable or open a loop.
    const auto may_move = [&](size_t from) {
        if (used_by[from].size() != 1) return false;
        for (size_t i = from; i < used_by[from][0]; ++i) {
            if (lines_[i].form == Form::statement) return false;
        }
        return true;
    };
    std::vector<Spelling> spellings(lines_.size());
    std::string text;
    size_t indent = 4;
    int names = 0;
    for (size_t i = 0; i < lines_.size(); ++i) {
        const Line& line = lines_[i];
        if (line.form != Form::statement && used_by[i].empty()) continue;
        const std::string code = filled(line.pattern, line.binding, line.operands, spellings);
        if (line.form == Form::statement) {
            if (code == "}") indent -= 4;
            text += std::string(indent, ' ') + code + "\n";
            if (code.back() == '{') indent += 4;
        } else if (line.form == Form::fixed || (may_move(i) && code.size() <= longest_moved_text)) {
            spellings[i] = {code, line.binding};
        } else {
            spellings[i] = {"t" + std::to_string(++names)};
            text += std::string(indent, ' ') + "const " + line.type + " " + spellings[i].text +
                    " = " + code + ";\n";
        }
    }
    return text;
}

std::string float_literal(float value) {
    if (std::isnan(value)) return "as_float(0x7FC00000)";
    if (std::isinf(value)) return value > 0 ? "INFINITY" : "-INFINITY";
    std::ostringstream digits;
    digits.imbue(std::locale::classic());  // never a decimal comma
    digits.precision(9);
    digits << value;
    return digits.str() + (digits.str().find_first_of(".e") == std::string::npos ? ".0f" : "f");
}

Term operator+(Term a, Term b) {
    return infix("float", Binding::sum, a, "+", b);
}
Term operator-(Term a, Term b) {
    return infix("float", Binding::sum, a, "-", b);
}
Term operator*(Term a, Term b) {
    return infix("float", Binding::product, a, "*", b);
}
Term operator/(Term a, Term b) {
    return infix("float", Binding::product, a, "/", b);
}
Term operator-(Term a) {
    return Recording::value("float", Binding::prefix, "-{}", {a});
}
Term operator<(Term a, Term b) {
    return infix("bool", Binding::comparison, a, "<", b);
}
Term operator<=(Term a, Term b) {
    return infix("bool", Binding::comparison, a, "<=", b);
}
Term operator==(Term a, Term b) {
    return infix("bool", Binding::comparison, a, "==", b);
}
Term operator&&(Term a, Term b) {
    return infix("bool", Binding::logic, a, "&&", b);
}
Term operator||(Term a, Term b) {
    return infix("bool", Binding::logic, a, "||", b);
}
Term operator!(Term a) {
    return Recording::value("bool", Binding::prefix, "!{}", {a});
}

}  // namespace portable
