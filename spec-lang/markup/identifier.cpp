#include "spec-lang/tree/identifier.hpp"

#include "spec-lang/markup/lexical_rules.hpp"
#include "spec-lang/markup/symbols.hpp"
#include "spec-lang/source/encoding.hpp"

#include <algorithm>

namespace zrule::lang {
namespace {

// `\Delta ` or `\Xi `, where the word begins with one.
std::string_view greekPrefix(std::string_view word) {
    for (const std::string_view prefix : {"\\Delta ", "\\Xi "}) {
        if (word.starts_with(prefix)) {
            return prefix;
        }
    }
    return {};
}

std::string latexWord(std::string_view word) {
    if (word == negationWord) {
        return "-";
    }
    std::string text;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const bool isSubscript = word.substr(at).starts_with("_{") || word == "\\power_1";
        text += word[at] == '_' && !isSubscript ? "\\_" : word.substr(at, 1);
    }
    return text;
}

// `end` closes a box only where it is alone on a line, which the formatter sees to.
bool isReservedInText(std::string_view word) {
    return std::ranges::find(symbols(), word, &Symbol::ascii) != symbols().end() ||
           std::ranges::find(symbols(), word, &Symbol::unicode) != symbols().end() ||
           (word != "end" && std::ranges::find(paragraphKeywords(), word) != paragraphKeywords().end());
}

std::string textWord(std::string_view word, Notation notation) {
    if (word == negationWord) {
        return "-";
    }
    if (const Symbol* symbol = findSymbol(word); symbol != nullptr && symbol->kind == TokenKind::Word) {
        return std::string(spellSymbol(word, notation));
    }
    if (const std::string_view prefix = greekPrefix(word); !prefix.empty()) {
        const std::string_view letter = spellSymbol(prefix.substr(0, prefix.size() - 1), notation);
        return std::string(letter) + (notation == Notation::Text ? " " : "") +
               textWord(word.substr(prefix.size()), notation);
    }
    if (matchesWhole<rules::TextWord>(word) && !isReservedInText(word)) {
        return std::string(word);
    }
    if (matchesWhole<rules::LatexCommand>(word)) {
        return "$" + std::string(word.substr(1));
    }
    return "`" + std::string(word) + "`";
}

std::string textStrokes(std::string_view strokes, Notation notation) {
    std::string text;
    for (std::size_t at = 0; at < strokes.size(); ++at) {
        if (strokes[at] != '_') {
            text += strokes[at];
        } else if (const char digit = strokes[++at]; notation == Notation::Unicode) {
            appendUtf8(text, U'₀' + static_cast<char32_t>(digit - '0'));
        } else {
            text += {'_', '{', digit, '}'};
        }
    }
    return text;
}

} // namespace

std::string Identifier::spelling(Notation notation) const {
    if (notation == Notation::Latex) {
        return latexWord(word).append(decoration);
    }
    if (decoration.starts_with("_1")) {
        if (const Symbol* symbol = findSymbol(std::string(word) + "_1"); symbol != nullptr) {
            return std::string(spellSymbol(symbol->latex, notation)) + textStrokes(decoration.substr(2), notation);
        }
    }
    return (word.empty() ? "" : textWord(word, notation)) + textStrokes(decoration, notation);
}

std::string Identifier::plain() const {
    std::string text(word == negationWord ? "-" : word);
    if (text != "\\") {
        std::erase_if(text, [](char character) { return character == '\\' || character == '{' || character == '}'; });
    }
    return text.append(decoration);
}

std::string Identifier::key() const {
    std::string strokes(decoration);
    std::erase_if(strokes, [](char stroke) { return stroke == '\'' || stroke == '?' || stroke == '!'; });
    return Identifier{word, strokes}.plain();
}

} // namespace zrule::lang
