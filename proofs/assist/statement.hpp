#pragma once

#include "animator/search/solver.hpp"
#include "proofs/rewrite/question.hpp"

#include <optional>

namespace zrule::proofs {

// A problem of the animator as a question, with its known values written as terms.
struct Statement {
    // Its variables are the unknowns, then those of `elements`. Its last conjunct is the problem's predicate.
    rewrite::Question question;
    // A variable for each element of a given set that a known value holds.
    animator::Bindings elements;
};

// Nothing if a known value is large or not listed, or if the predicate has a generic constant.
std::optional<Statement> statementOf(checker::Builder& builder, const animator::Problem& problem);

} // namespace zrule::proofs
