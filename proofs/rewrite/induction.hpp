#pragma once

#include "proofs/rewrite/theory.hpp"

namespace zrule::proofs::rewrite {

// The cases of one induction. If a problem has a solution it has a least one, and so one of the cases has a solution.
using Induction = std::vector<Problem>;

// The inductions that look worth trying, over the numbers, trees, sequences and finite sets of the claim.
std::vector<Induction> inductionsFor(checker::Builder& builder, Theory& theory, const Problem& problem);

} // namespace zrule::proofs::rewrite
