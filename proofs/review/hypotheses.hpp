#pragma once

#include "proofs/rewrite/question.hpp"

namespace zrule::proofs {

// What a claim assumes on the way to one of its conclusions.
struct Hypotheses {
    rewrite::Question question; // whether they can hold together; schemas are not expanded
    lang::Span span;            // of the quantifier or implication that brings in the first of them
};

// The constraints of a claim's outer universal quantifiers and the antecedents of its implications, for each of its
// conjuncts that has any. A conclusion of `false` is passed over, since to say that they cannot hold is its purpose.
std::vector<Hypotheses> hypothesesOf(const checker::Term* claim);

} // namespace zrule::proofs
