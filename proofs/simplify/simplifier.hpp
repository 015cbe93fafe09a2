#pragma once

#include "proofs/simplify/elimination.hpp"
#include "proofs/simplify/entailment.hpp"

namespace zrule::proofs::simplification {

// A shorter predicate that is equivalent in the entailment's context. Each step is proved, and one that is not is left
// out. The `written` conditions may be dropped, but are never reworded.
const checker::Term* simplify(checker::Builder& builder, Entailment& entailment, const checker::TermSet& written,
                              const checker::Term* predicate);

} // namespace zrule::proofs::simplification
