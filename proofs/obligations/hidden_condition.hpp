#pragma once

#include "proofs/obligations/decision.hpp"

namespace zrule::proofs {

class Portfolio;

// Says why a branch has no outcome although its guard holds. The witness must be loaded in the portfolio's animator.
void explainHiddenCondition(Portfolio& portfolio, const Limits& limits, const checker::Operation& operation,
                            const checker::OperationBranch& branch, Witness& witness);

} // namespace zrule::proofs
