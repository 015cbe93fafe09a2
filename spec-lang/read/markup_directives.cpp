#include "spec-lang/read/markup_directives.hpp"

#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/encoding.hpp"

#include <charconv>

namespace zrule::lang {
namespace {

// `U+2AF4` or `U-0001D538` as UTF-8; empty if it is neither.
std::string readCodePoint(std::string_view text) {
    std::uint32_t point = 0;
    std::string character;
    if (text.size() > 2 && text.front() == 'U' &&
        std::from_chars(text.begin() + 2, text.end(), point, 16).ptr == text.end() && point > 0 && point <= 0x10FFFF &&
        (point < 0xD800 || point > 0xDFFF)) {
        appendUtf8(character, point);
    }
    return character;
}

// `%%Zword \command word` and `%%Zchar \command U+XXXX`, with their `pre`, `in` and `post` kinds, which differ only in
// the blanks that they add.
bool defineCommand(const Block& block, Lexicon& lexicon) {
    NameTable& names = lexicon.names();
    if (block.tokens.size() < 2 || !names[block.tokens[0].name].word.starts_with('\\')) {
        return false;
    }
    const std::string_view command = names[block.tokens[0].name].word;
    if (block.label.ends_with("char")) {
        const std::string character = readCodePoint(names[block.tokens[1].name].word);
        if (character.empty()) {
            return false;
        }
        const Lexeme* known = lexicon.find(character);
        const Lexeme meaning = known != nullptr ? *known : Lexeme{TokenKind::Word, names.word(command)};
        lexicon.define(command, meaning);
        lexicon.define(names[names.word(character)].word, meaning);
        return true;
    }
    std::string word;
    for (const Token& token : std::span(block.tokens).subspan(1)) {
        word += names[token.name].word;
    }
    std::erase_if(word, [](char character) { return character == '{' || character == '}'; });
    // A replacement that is made of other commands cannot be typed as one word, so the command is its only spelling.
    if (lexicon.find(word) != nullptr || word.find('\\') == std::string::npos) {
        lexicon.define(command, lexicon.read(word));
    }
    return block.label.ends_with("word");
}

bool ignoreSymbols(const Block& block, Lexicon& lexicon) {
    for (const Token& token : block.tokens) {
        if (token.kind != TokenKind::Word) {
            return false;
        }
        lexicon.define(lexicon.names()[token.name].word, {TokenKind::Ignored, token.name});
    }
    return !block.tokens.empty();
}

// `%%line NUMBER` with an optional `$"file"`, as preprocessors write it.
bool renumberLines(const Block& block, const NameTable& names, SourceSet& sources) {
    const std::vector<Token>& tokens = block.tokens;
    if (tokens.empty() || tokens.size() > 2 || tokens[0].kind != TokenKind::Number ||
        (tokens.size() == 2 && tokens[1].kind != TokenKind::String)) {
        return false;
    }
    const std::string_view digits = names[tokens[0].name].word;
    std::uint32_t line = 0;
    if (std::from_chars(digits.begin(), digits.end(), line).ec != std::errc() || line == 0) {
        return false;
    }
    sources.renumberAfter(block.span, line, std::string(tokens.size() == 2 ? names[tokens[1].name].word : ""));
    return true;
}

} // namespace

bool isMarkupDirective(std::string_view name) {
    // The last two steer fuzz's own tables and tracing, of which zrule has none.
    return name.starts_with('Z') || name == "ignore" || name == "line" || name == "token" || name == "debug";
}

void applyMarkupDirective(const Block& block, std::span<Lexicon* const> lexicons, SourceSet& sources,
                          Diagnostics& diagnostics) {
    const bool definesCommand = block.label.ends_with("word") || block.label.ends_with("char");
    bool wellFormed = block.label != "line" || renumberLines(block, lexicons.front()->names(), sources);
    for (Lexicon* lexicon : lexicons) {
        if (block.label == "ignore") {
            wellFormed = ignoreSymbols(block, *lexicon);
        } else if (definesCommand) {
            wellFormed = defineCommand(block, *lexicon);
        }
    }
    if (!wellFormed) {
        report(diagnostics, codes::badDirective, block.span, "this directive's arguments are malformed");
    }
}

} // namespace zrule::lang
