#pragma once

#include "checker/core/builder.hpp"

// Linear arithmetic, in which any other term that is a number counts as an unknown.

namespace zrule::proofs::simplification {

// A comparison of numbers with like terms collected and nothing subtracted: `n + 1 \leq m` becomes `n < m`.
// Any other predicate comes back as it is.
const checker::Term* tidyComparison(checker::Builder& builder, const checker::Term* predicate);

// What the linear conjuncts imply without the variables, by Fourier and Motzkin's elimination. It is exact if they are
// all linear, and no variable has a coefficient.
const checker::Term* boundsWithout(checker::Builder& builder, checker::Variables variables, checker::Terms conjuncts);

} // namespace zrule::proofs::simplification
