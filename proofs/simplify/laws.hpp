#pragma once

#include "checker/core/builder.hpp"

// Rewriting by the toolkit's laws. Nothing here is trusted: many laws have side conditions, such as that a relation is
// a function, and these are not checked. A result is a proposal, which counts once it is proved.

namespace zrule::proofs::simplification {

enum class Outlook {
    Cautious,
    Hopeful, // a member that is added was not there before, and one that is removed was
};

// The predicate with unions, overrides and concatenations taken apart, and its comparisons tidied.
const checker::Term* withLawsApplied(checker::Builder& builder, const checker::Term* predicate, Outlook outlook);

// The predicate with `v` in place of `e`, for each of the facts that is an equation between a variable and a phrase.
const checker::Term* withNamesRestored(checker::Builder& builder, const checker::Term* predicate, checker::Terms facts);

} // namespace zrule::proofs::simplification
