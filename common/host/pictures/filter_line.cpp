#include "host/pictures/filter_line.hpp"

#include <algorithm>

#include "host/pictures/filter_text.hpp"

namespace host::pictures {

Line split_line(const std::string& text, size_t number) {
    Line line{number, {}, has(text, "[]{}")};
    Word word;
    bool in_quotes = false;
    const auto end_word = [&] {
        if (word.text.empty()) return;
        line.words.push_back(word);
        word = {};
    };
    for (size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        const bool in_number =
            letter == ',' && i > 0 && is_digit(text[i - 1]) && is_digit(text[i + 1]);
        if (letter == '"') {
            in_quotes = !in_quotes;
            end_word();
        } else if (in_number || !has(" \t\v\f,;[]{}", {&letter, 1})) {
            word.text += letter;
            word.quoted = in_quotes;
        } else {
            end_word();
            if (has(",;]}", {&letter, 1})) word.gap += letter;
        }
    }
    end_word();
    return line;
}

Line split_at_commas(const Line& line) {
    Line cells{line.number, {}, line.bracketed};
    for (Word word : line.words) {
        for (size_t start = 0; start <= word.text.size(); word.gap = ",") {
            const size_t comma = word.quoted ? std::string::npos : word.text.find(',', start);
            const size_t end = std::min(comma, word.text.size());
            cells.words.push_back({word.text.substr(start, end - start), word.gap, word.quoted});
            start = end + 1;
        }
    }
    return cells;
}

bool looks_like_number(const Word& word) {
    const size_t first = word.text.find_first_not_of("+-.");
    const bool size = has(word.text, "xX") || word.text.find("\xC3\x97") != std::string::npos;
    return parse_weight(word.text) || word.text[0] == '#' ||
           (first < word.text.size() && is_digit(word.text[first]) && !size);
}

bool is_title(const Line& line, size_t width) {
    const std::vector<Word> words = split_at_commas(line).words;
    size_t numbers = 0;
    size_t numbers_at_end = 0;
    bool has_long_word = false;
    for (const Word& word : words) {
        const bool number = looks_like_number(word);
        numbers += number ? 1 : 0;
        numbers_at_end = number ? numbers_at_end + 1 : 0;
        has_long_word = has_long_word || (!number && word.text.size() > 1);
    }
    if (numbers == 0) return true;
    if (!has_long_word || numbers_at_end >= width) return false;
    return 2 * numbers < words.size() || (2 * numbers == words.size() && words.size() != width);
}

}  // namespace host::pictures
