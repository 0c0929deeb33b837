#include "host/pictures/filter_text.hpp"

#include <cmath>
#include <locale>
#include <sstream>

#include "host/pictures/cursor.hpp"
#include "host/text.hpp"

namespace host::pictures {
namespace {

// Windows PowerShell's ">" and a spreadsheet's "Unicode text" write UTF-16.
std::string utf16_to_utf8(Cursor file) {
    const bool little_endian = file.take(2) == "\xFF\xFE";
    std::string text;
    const auto put = [&](std::uint32_t byte) { text += static_cast<char>(byte); };
    while (!file.rest().empty()) {
        const std::uint32_t unit = little_endian ? file.little_endian(2) : file.big_endian(2);
        if (unit < 0x80) {
            put(unit);
        } else if (unit >= 0xD800 && unit < 0xE000) {
            put('?');  // half of a rare character, which can only be part of a title
        } else {
            if (unit >= 0x800) put(0xE0 | unit >> 12);
            put(unit >= 0x800 ? 0x80 | (unit >> 6 & 63) : 0xC0 | unit >> 6);
            put(0x80 | (unit & 63));
        }
    }
    return text;
}

struct Spelling {
    std::string_view typed;
    std::string_view plain;
};

constexpr Spelling spellings[] = {
    {"\r\n", "\n"},        {"\r", "\n"}, {"\xE2\x88\x92", "-"},  // minus sign
    {"\xE2\x80\x93", "-"},                                       // en dash
    {"\xE2\x81\x84", "/"},                                       // fraction slash
    {"\xC2\xA0", " "},                                           // no-break space
    {"\xE2\x80\x89", " "},                                       // thin space
    {"\xE2\x80\xAF", " "},                                       // narrow no-break space
    {"\xE2\x80\x8B", ""},                                        // zero-width space
    {"\xEF\xBB\xBF", ""},                                        // byte-order mark
    {"\x1A", ""},                                                // the end-of-file mark of DOS
};

std::string plain_text(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        Spelling found{text.substr(0, 1), text.substr(0, 1)};
        for (const Spelling& spelling : spellings) {
            if (text[0] != spelling.typed[0] || !starts_with(text, spelling.typed)) continue;
            found = spelling;
            break;
        }
        plain += found.plain;
        text.remove_prefix(found.typed.size());
    }
    return plain;
}

// A spreadsheet writes "#DIV/0!", "#NAME?" or "#N/A" where a formula failed. Taken for a comment,
// it would make the rest of its row vanish.
bool is_failed_formula(std::string_view text) {
    const std::string_view cell = text.substr(0, text.find_first_of(",;\t\""));
    const size_t last = cell.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0", 1);
    return cell == "#N/A" || cell == "#NV" ||
           (last > 1 && last == cell.size() - 1 && (cell[last] == '!' || cell[last] == '?'));
}

std::string without_comment(const std::string& line) {
    if (starts_with(line, "```")) return "";  // copied along from a web page
    const size_t mark = line.find('#');
    const bool keep = mark == std::string::npos || is_failed_formula(line.substr(mark));
    return keep ? line : line.substr(0, mark);
}

// Takes one of `letters` off the front of `text`, if it is there.
bool accept(std::string_view& text, std::string_view letters) {
    if (text.empty() || letters.find(text[0]) == std::string::npos) return false;
    text.remove_prefix(1);
    return true;
}

size_t accept_digits(std::string_view& text) {
    size_t count = 0;
    while (accept(text, "0123456789")) ++count;
    return count;
}

bool is_decimal(std::string_view text) {
    size_t digits = accept_digits(text);
    if (accept(text, ".")) digits += accept_digits(text);
    if (accept(text, "e")) {
        accept(text, "+-");
        if (accept_digits(text) == 0) return false;
    }
    return digits > 0 && text.empty();
}

std::optional<double> parse_decimal(std::string_view word) {
    const double sign = starts_with(word, "-") ? -1 : 1;
    accept(word, "+-");
    std::string text;
    for (const char letter : word) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        text += letter == ',' ? '.' : capital ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    if (text == "nan") return std::nan("");
    if (text == "inf" || text == "infinity") return HUGE_VAL;
    if (!text.empty() && text.back() == 'f') text.pop_back();  // as in C
    if (!is_decimal(text)) return std::nullopt;

    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    double value = 0;
    stream >> value;
    // Only the range can be wrong by now. Some libraries also count too small a number as failure.
    return sign * (stream.fail() && value > 1 ? HUGE_VAL : value);
}

}  // namespace

std::vector<std::string> plain_lines(std::string_view bytes, const std::string& name) {
    const bool utf16 = starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF");
    const std::string text = utf16 ? plain_text(utf16_to_utf8({bytes, name})) : plain_text(bytes);
    if (text.find('\0') != std::string::npos) {
        throw InputError(name +
                         " is not a text file. A filter is text, one row of numbers a line, as"
                         " numpy.savetxt or a spreadsheet's CSV export writes it.");
    }
    std::vector<std::string> lines = split(text, "\n");
    for (std::string& line : lines) line = without_comment(line);
    return lines;
}

std::optional<double> parse_weight(std::string_view word) {
    const size_t slash = word.find('/');
    const std::optional<double> numerator = parse_decimal(word.substr(0, slash));
    if (!numerator || slash == std::string::npos) return numerator;
    const std::optional<double> denominator = parse_decimal(word.substr(slash + 1));
    if (!denominator) return std::nullopt;
    return *denominator == 0 || !std::isfinite(*denominator) ? HUGE_VAL : *numerator / *denominator;
}

}  // namespace host::pictures
