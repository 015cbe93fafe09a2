#pragma once

#include "checker/core/builder.hpp"

namespace zrule::proofs::rewrite {

// An equivalent term whose only quantifier is Op::Exists, with all of its predicate in the constraint and the one-point
// rule applied. Op::Not stands only before an atom or a quantifier, and Op::Iff only between predicates that have no
// quantifier. There is no Op::Implies and no Op::Let. Schemas must be expanded.
const checker::Term* normalForm(checker::Builder& builder, const checker::Term* term);

} // namespace zrule::proofs::rewrite
