#pragma once

#include "checker/core/builder.hpp"

#include <vector>

namespace zrule::proofs::simplification {

// Predicates without the quantifier that an Op::Exists may well be equivalent to, the likeliest first:
// `k \in \dom f` for `\exists v @ k \mapsto v \in f`. Each counts only once it is proved.
std::vector<const checker::Term*> guessesFor(checker::Builder& builder, const checker::Term* quantifier);

// The same for a claim about sets or functions that have changed at one point: what it says of that point alone.
std::vector<const checker::Term*> guessesAtChangedPoint(checker::Builder& builder, const checker::Term* claim);

} // namespace zrule::proofs::simplification
