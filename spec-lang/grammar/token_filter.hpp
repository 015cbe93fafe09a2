#pragma once

#include "spec-lang/grammar/parser.hpp"

#include <string>

namespace zrule::lang {

// Invariant: kinds[i] is the kind of tokens[i], and the last is End.
struct FilteredTokens {
    std::string kinds;
    std::vector<Token> tokens;
};

// Marks the words of operators, and drops each line break that stands within a phrase. Starts at token `from`, and
// stops after an operator template, which may change the words that follow. Gives the position at which it stopped.
std::size_t filterTokens(const ParseContext& context, const Block& block, std::size_t from, FilteredTokens& result);

} // namespace zrule::lang
