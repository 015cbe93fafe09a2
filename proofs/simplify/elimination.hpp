#pragma once

#include "checker/analysis/structure.hpp"
#include "checker/core/builder.hpp"

// The steps towards a precondition that need no solver, and are right by construction.

namespace zrule::proofs::simplification {

// The conditions within an operation's predicate that the author wrote as they stand, without the schema calculus.
checker::TermSet writtenConditions(const checker::Term* predicate);

// `\exists variables @ predicate`, with the one-point rule applied in each branch and to each hiding and composition,
// and without what the types or the `facts` already say. In each conjunction the written conditions come first.
const checker::Term* eliminate(checker::Builder& builder, checker::Variables variables, const checker::Term* predicate,
                               checker::Terms facts, const checker::TermSet& written);

// Whether the conjunct declares one of the variables.
bool isDeclarationOf(const checker::Term* conjunct, checker::Variables variables);

// The same predicate, with each \exists laid out as people write it: declarations, a spot, and the rest.
const checker::Term* presentable(checker::Builder& builder, const checker::Term* predicate);

// The number of phrases when it is written out, or maxLength if that is less.
std::size_t lengthOf(const checker::Term* term);

// No reader is helped by a longer predicate.
constexpr std::size_t maxLength = 20'000;

} // namespace zrule::proofs::simplification
