#pragma once

#include "spec-lang/markup/token.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

namespace zrule::lang {

struct Lexeme {
    TokenKind kind = TokenKind::Word;
    Name name;
};

// What each spelling of one markup stands for. Directives change it as a document is read.
class Lexicon {
public:
    static Lexicon forLatex(NameTable& names, Dialect dialect);
    static Lexicon forText(NameTable& names);

    NameTable& names() { return *names_; }

    [[nodiscard]] const Lexeme* find(std::string_view spelling) const {
        const auto found = lexemes_.find(spelling);
        return found == lexemes_.end() ? nullptr : &found->second;
    }

    // The symbol with that spelling, or else the word of that name.
    Lexeme read(std::string_view spelling);

    // The spelling must outlive the lexicon.
    void define(std::string_view spelling, Lexeme lexeme);

    // The longest spelling that is not a word, in bytes.
    [[nodiscard]] std::size_t longestSymbol() const { return longestSymbol_; }

    // The further commands of CZT's section fuzz_toolkit.
    void addFuzzToolkitMarkup();

private:
    explicit Lexicon(NameTable& names) : names_(&names) {}

    Lexeme lexemeOf(std::string_view latex, TokenKind kind);
    void alias(std::string_view spelling, std::string_view target);

    NameTable* names_;
    boost::unordered_flat_map<std::string_view, Lexeme> lexemes_;
    std::size_t longestSymbol_ = 0;
};

} // namespace zrule::lang
