#pragma once

#include "changes/validate/finding.hpp"
#include "proofs/solve/limits.hpp"

namespace zrule::changes::symbolic {

// Proved, Bounded, Differs or Skipped, by symbolic execution with loops and recursions unrolled to the bound. It runs
// both versions to confirm a difference.
validate::Finding judge(languages::Versions& versions, const languages::Counterparts& pair, std::size_t bound,
                        const proofs::Limits& limits);

} // namespace zrule::changes::symbolic
