#pragma once

#include "proofs/encode/encoding.hpp"
#include "proofs/rewrite/theory.hpp"

// A guess is a search in an encoding that is easier than the question, and need not be faithful to it. What it finds is
// replayed like any other example, and if it finds nothing, nothing follows.

namespace zrule::proofs {

// A question with this many variables is large.
inline constexpr std::size_t manyVariables = 24;

struct Guess {
    rewrite::Problem problem;
    encode::Mode mode;
};

// Leaves the constants that rules define to the animator, and drops the rules that the rest of the problem cannot need.
Guess guessFor(rewrite::Problem problem, const rewrite::Theory& theory);

// Whether each solution may need a value that no finite table holds.
bool mayNeedInfiniteValues(const Guess& guess);

// Whether it matters to the problem that a set is finite.
bool speaksOfFiniteness(const rewrite::Problem& problem);

// Questions whose answers often are answers to this one, the easiest first. If its last conjunct denies that some
// values exist, they do without that quantifier.
std::vector<rewrite::Question> easierQuestions(checker::Builder& builder, const rewrite::Question& question);

} // namespace zrule::proofs
