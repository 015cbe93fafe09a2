#pragma once

#include "proofs/rewrite/problem.hpp"
#include "proofs/rewrite/question.hpp"

#include <optional>

// Z3 matches the terms of the encoding, in which little is left of a set. So claims about all sets, sequences or trees
// are instantiated here, where the author's own terms can be matched.

namespace zrule::proofs::lemmas {

// The problem with instances of the library's lemmas, and with instances in place of its own hypotheses about all sets
// or trees. It has a solution if the problem has. Nothing if that would make no difference.
std::optional<rewrite::Problem> withInstances(checker::Builder& builder, rewrite::Problem problem);

// What the theorem says that may bear on the question: itself, or instances of it. Their schemas are expanded.
std::vector<const checker::Term*> consequencesFor(checker::Builder& builder, const checker::Theorem& theorem,
                                                  const rewrite::Question& question);

} // namespace zrule::proofs::lemmas
