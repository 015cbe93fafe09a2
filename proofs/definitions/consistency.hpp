#pragma once

#include "animator/axioms/trust.hpp"
#include "animator/snapshot/snapshot.hpp"
#include "proofs/solve/workspace.hpp"

namespace zrule::proofs {

// Which free type recurs through its own subsets, so that it may have no solution, as a clause; empty if none does.
std::string doubtAboutFreeTypes(checker::Builder& builder, const checker::Definitions& definitions);

// Why a replayed example may not be part of any model of the definitions, as a clause; empty if it is shown to be.
// No replay covers a generic box, an axiom about an infinite function, or a free type that recurs through its subsets.
// The axiom `ignored`, which may be null, need not hold.
std::string doubtAboutModels(const Workspace& workspace, const checker::Definitions& definitions,
                             const animator::Snapshot& example, animator::Trust trust, const checker::Axiom* ignored);

} // namespace zrule::proofs
