#include "cli/repl/line.hpp"

#include <algorithm>

namespace zrule::cli {
namespace {

constexpr std::string_view blanks = " \t";

} // namespace

Line::Line(std::string_view text, lang::Place start) : place(std::move(start)) {
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    std::size_t at = std::min(text.find_first_not_of(blanks), text.size());
    if (text.substr(at).starts_with("--")) {
        return;
    }
    if (text.substr(at).starts_with(':')) {
        const std::size_t end = std::min(text.find_first_of(blanks, at), text.size());
        command = text.substr(at, end - at);
        at = std::min(text.find_first_not_of(blanks, end), text.size());
    }
    rest = text.substr(at);
    place.column = at + 1;
}

std::vector<std::string> Line::words() const {
    std::vector<std::string> words(1);
    int depth = 0;
    bool isQuoted = false;
    bool isEscaped = false;
    for (const char character : rest) {
        if (isQuoted) {
            isQuoted = isEscaped || character != '"';
            isEscaped = !isEscaped && character == '\\';
        } else if (character == '"') {
            isQuoted = true;
        } else if (character == '(' || character == '[' || character == '{') {
            ++depth;
        } else if (character == ')' || character == ']' || character == '}') {
            --depth;
        } else if (depth <= 0 && blanks.find(character) != std::string_view::npos) {
            words.emplace_back();
            continue;
        }
        words.back() += character;
    }
    std::erase(words, "");
    return words;
}

std::string unquoted(const std::string& word) {
    return word.size() >= 2 && word.front() == '"' && word.back() == '"' ? word.substr(1, word.size() - 2) : word;
}

} // namespace zrule::cli
