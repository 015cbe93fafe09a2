#pragma once

#include "proofs/rewrite/problem.hpp"

// Z3 cannot invent a set. So where a problem denies that some sets exist, that is also denied of likely candidates. A
// poor candidate does no harm.

namespace zrule::proofs::rewrite {

// An equivalent problem, with all the candidates at once.
Problem withWitnesses(checker::Builder& builder, Problem problem);

// If the claim is that some sets exist: for each candidate, the problem that claims it of that candidate alone.
std::vector<Problem> byWitness(checker::Builder& builder, const Problem& problem);

} // namespace zrule::proofs::rewrite
