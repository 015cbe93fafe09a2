#pragma once

#include <functional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace zrule::tests {

// A well-typed term in the text notation, kept as a tree so that it can shrink. A sort is a letter that stands for a
// type.
struct RandomTerm {
    char sort = 'P';
    std::string_view pattern; // `$` and a sort mark each place for an operand
    std::vector<RandomTerm> operands;

    // Closed, over the definitions of `randomTermContext`.
    [[nodiscard]] std::string text() const;

    // With its variables free.
    [[nodiscard]] std::string openText() const;
};

// The start of a `let` that closes an open text.
std::string randomValuesOfVariables(std::mt19937& random);

std::string randomTermContext();

// Of any sort, or a predicate.
RandomTerm randomTerm(std::mt19937& random, int depth);

RandomTerm randomPredicate(std::mt19937& random, int depth);

// A term that still fails, and in which no operand can be made smaller without losing that.
RandomTerm shrink(RandomTerm term, const std::function<bool(const RandomTerm&)>& fails);

} // namespace zrule::tests
