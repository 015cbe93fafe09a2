#pragma once

#include "proofs/obligations/decision.hpp"
#include "proofs/solve/portfolio.hpp"

namespace zrule::changes::compare {

// Facts about some variables, beside the axioms of the specification. The terms may hold schema references.
struct Theory {
    std::vector<const checker::Variable*> variables;
    const checker::Term* facts = nullptr;
};

// The components are the signature, and the predicate has the facts. The schema must not be generic.
Theory theoryOf(const checker::Schema* design);

// Whether every model of the facts makes the claim defined and true. A refutation has a replayed witness, with the
// theory's variables as `others`. Like all below, it runs Z3 in this process; see `proofs::workerLimitsFor`.
proofs::Decision decideImplication(checker::Specification& specification, const Theory& theory,
                                   const checker::Term* claim, const proofs::Limits& limits,
                                   proofs::Thoroughness thoroughness = proofs::Thoroughness::Full);

// Whether the facts and the axioms have a model: a replayed example proves it, and only a proof refutes it.
proofs::Decision decideConsistency(checker::Specification& specification, const Theory& theory,
                                   const proofs::Limits& limits);

// Whether the claim has a condition, as in `P => Q` or `forall x | P @ Q`, that the facts are shown to rule out.
bool isShownVacuous(checker::Specification& specification, const Theory& theory, const checker::Term* claim,
                    const proofs::Limits& limits);

} // namespace zrule::changes::compare
