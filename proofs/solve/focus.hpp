#pragma once

#include "proofs/rewrite/theory.hpp"
#include "proofs/solve/workspace.hpp"

namespace zrule::proofs {

// Whether the few hypotheses and axioms next to the claim already show that the question has no answer. In a large
// specification that is the usual case, and merely rewriting all the rest would take longer than the proof.
// False at once if little could be left out.
bool isSettledNearby(const Workspace& workspace, rewrite::Theory& theory, const rewrite::Question& question);

} // namespace zrule::proofs
