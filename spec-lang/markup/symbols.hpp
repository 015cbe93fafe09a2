#pragma once

#include "spec-lang/markup/token.hpp"

#include <span>

namespace zrule::lang {

// A keyword or a name of the toolkit, in all three spellings. An empty spelling means that the notation has none.
struct Symbol {
    std::string_view latex;
    std::string_view ascii;
    std::string_view unicode;
    TokenKind kind = TokenKind::Word;
    bool inSpivey = true; // else Spivey's LaTeX leaves the command for authors to define
};

std::span<const Symbol> symbols();

const Symbol* findSymbol(std::string_view latex);

// How a notation writes a keyword or a bracket.
std::string_view spellToken(TokenKind kind, Notation notation);

// Words that text reads as keywords only where a paragraph or a line begins.
std::span<const std::string_view> paragraphKeywords();

} // namespace zrule::lang
