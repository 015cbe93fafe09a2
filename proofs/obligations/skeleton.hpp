#pragma once

#include "proofs/rewrite/question.hpp"

namespace zrule::proofs {

// The question's connectives, with an unknown truth in place of each atom and each quantifier. If that has no answer,
// the question has none. Guards often cover all cases for no deeper reason than that each denies the others.
rewrite::Question skeletonOf(checker::Builder& builder, const rewrite::Question& question);

} // namespace zrule::proofs
