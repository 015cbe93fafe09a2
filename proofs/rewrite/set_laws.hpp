#pragma once

#include "checker/core/builder.hpp"

namespace zrule::proofs::rewrite {

// An equivalent predicate that spares Z3 a quantifier or a set as a term; null if no law applies to this membership or
// equation. The laws undo the ways in which authors write records and optional values.
const checker::Term* bySetLaw(checker::Builder& builder, const checker::Term* atom);

// That a relation is a function, as claims about its parts and its points, which can be proved one at a time. Null for
// any other claim.
const checker::Term* inParts(checker::Builder& builder, const checker::Term* claim);

// The one-point rule, which turns `{x : X; y : Y | y = e @ (x, y)}` into a set that is plainly a function.
const checker::Term* withoutDefinedVariables(checker::Builder& builder, const checker::Term* comprehension);

} // namespace zrule::proofs::rewrite
