#pragma once

#include "cli/exit.hpp"
#include "cli/proving/runner.hpp"

namespace zrule::cli {

using Records = std::map<const proofs::Obligation*, Record>;

// The last record of each obligation, and of each further theorem on which one rests.
Records decideAll(ProofRunner& runner, std::vector<proofs::Obligation>& obligations,
                  std::vector<proofs::Obligation>& theorems);

// What the reviews that these verdicts call for have found.
lang::Diagnostics findWarnings(ProofRunner& runner, const proofs::Reviews& reviews,
                               const std::vector<Finding>& findings);

Exit exitOf(const std::vector<Finding>& findings);

} // namespace zrule::cli
