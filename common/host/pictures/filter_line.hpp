// One line of a filter file, cut into words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace host::pictures {

// Text between separators. A comma between two digits is left inside, to be judged later.
struct Word {
    std::string text;
    std::string gap;  // the commas, semicolons and closing brackets before it
    bool quoted = false;
};

struct Line {
    size_t number = 0;
    std::vector<Word> words;
    bool bracketed = false;
};

Line split_line(const std::string& text, size_t number);

// The same line with every comma outside quotes taken for a separator.
Line split_at_commas(const Line& line);

// Also a mistyped number such as "0.2.5" or a spreadsheet's "#REF!", but not a size such as "3x3".
bool looks_like_number(const Word& word);

// A first row with a slip in it must not vanish as a title, so a title is mostly words.
// `width` is the length of the filter's rows.
bool is_title(const Line& line, size_t width);

inline bool has(std::string_view text, std::string_view letters) {
    return text.find_first_of(letters) != std::string::npos;
}

}  // namespace host::pictures
