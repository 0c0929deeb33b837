// A body's operations, written down instead of done. Adding two Terms adds nothing: it appends the
// line "{} + {}" to the recording, and returns that line's number.
#pragma once

#include <string>
#include <vector>

namespace portable {

struct Term {
    int line;
};

// How tightly an expression holds together, which decides where brackets are needed.
enum class Binding { choice, logic, comparison, sum, product, prefix, whole };

// While one exists, it receives all that this thread does with Terms.
class Recording {
public:
    Recording();
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    // In a pattern, each {} stands for the next operand.
    static Term value(const char* type, Binding binding, const std::string& pattern,
                      const std::vector<Term>& operands = {});
    // A value that is cheap and never changes, so that it is spelt out at each use.
    static Term fixed(Binding binding, const std::string& pattern,
                      const std::vector<Term>& operands = {});
    static void statement(const std::string& pattern, const std::vector<Term>& operands = {});

    // The recording as C statements. A value that is used once moves into the line that uses it.
    std::string text() const;

private:
    enum class Form { value, fixed, statement };
    struct Line {
        Form form;
        const char* type;
        Binding binding;
        std::string pattern;
        std::vector<Term> operands;
    };
    static Term append(const Line& line);
    std::vector<std::vector<size_t>> users() const;

    std::vector<Line> lines_;
};

// As C spells it, with all the digits that it takes to get the same float back.
std::string float_literal(float value);

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Term b);
Term operator/(Term a, Term b);
Term operator-(Term a);
Term operator<(Term a, Term b);
Term operator<=(Term a, Term b);
Term operator==(Term a, Term b);
Term operator&&(Term a, Term b);
Term operator||(Term a, Term b);
Term operator!(Term a);

}  // namespace portable
