#include "languages/erlang/spelling.hpp"

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace zrule::languages::erlang {
namespace {

constexpr std::size_t maxCharacters = 255;

constexpr std::array keywords{"after", "and",   "andalso", "band",   "begin",   "bnot", "bor", "bsl",  "bsr", "bxor",
                              "case",  "catch", "cond",    "div",    "else",    "end",  "fun", "if",   "let", "maybe",
                              "not",   "of",    "or",      "orelse", "receive", "rem",  "try", "when", "xor"};

bool isLower(char character) {
    return character >= 'a' && character <= 'z';
}

bool isUpper(char character) {
    return character >= 'A' && character <= 'Z';
}

bool isWord(std::string_view name) {
    return !name.empty() && name.size() <= maxCharacters && std::ranges::all_of(name, [](char character) {
        return isLower(character) || isUpper(character) || (character >= '0' && character <= '9') || character == '_' ||
               character == '@';
    });
}

} // namespace

std::optional<std::string> spellVariable(std::string_view name) {
    if (isWord(name) && name != "_" && (isUpper(name.front()) || name.front() == '_')) {
        return std::string(name);
    }
    return std::nullopt;
}

std::optional<std::string> spellAtom(std::string_view name) {
    namespace utf = boost::locale::utf;
    if (isWord(name) && isLower(name.front()) && std::ranges::find(keywords, name) == keywords.end()) {
        return std::string(name);
    }
    std::string text = "'";
    std::size_t characters = 0;
    for (const auto* next = name.begin(); next != name.end();) {
        const utf::code_point character = utf::utf_traits<char>::decode(next, name.end());
        if (character == utf::illegal || character == utf::incomplete || ++characters > maxCharacters) {
            return std::nullopt;
        }
        if (character < ' ' || character > '~') {
            text += fmt::format("\\x{{{:X}}}", character);
            continue;
        }
        if (character == '\'' || character == '\\') {
            text += '\\';
        }
        text += static_cast<char>(character);
    }
    return text + '\'';
}

} // namespace zrule::languages::erlang
