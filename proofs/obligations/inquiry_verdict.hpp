#pragma once

#include "proofs/obligations/decision.hpp"
#include "proofs/solve/portfolio.hpp"

// What obligations, preconditions and refinements share in coming to a verdict.

namespace zrule::proofs {

// The hazards of a schema and of all that it uses. It need not be one of the specification's own.
std::vector<const checker::Term*> hazardsOfSchema(const Paragraphs& paragraphs, const checker::Schema* schema);

// For a claim about all models, whose questions ask for counterexamples. The decision has no witness.
Decision verdictOn(const Answer& answer);

// A failure of Z3, or a limit, makes the verdict unknown.
Decision withoutThrowing(const std::function<Decision()>& decide);

} // namespace zrule::proofs
