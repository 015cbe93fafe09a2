#pragma once

#include "proofs/rewrite/problem.hpp"

// Z3 does far better on a small claim with few hypotheses. The claim of a problem is its last conjunct, denied.

namespace zrule::proofs::rewrite {

// Problems of which one has a solution exactly if this one has: one for each part of the claim, within reason.
std::vector<Problem> subgoalsOf(checker::Builder& builder, const Problem& problem);

// The same for the disjuncts of the last conjunct that is a disjunction, each as the claim; none if there is no such
// conjunct.
std::vector<Problem> splitLastDisjunction(checker::Builder& builder, const Problem& problem);

// Versions that assume ever more of the hypotheses, those closest to the claim first. The last is the problem itself.
std::vector<Problem> narrowingsOf(const Problem& problem);

} // namespace zrule::proofs::rewrite
