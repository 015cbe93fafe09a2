#pragma once

#include "animator/animator.hpp"
#include "proofs/obligations/decision.hpp"
#include "proofs/refinement/comparison.hpp"

namespace zrule::proofs::refinement {

// What one side allows and the other refuses, confirmed by the animator. Each snapshot and outcome is on the variables
// of its own side's operation.
struct Counterexample {
    // The state and inputs. For Initialisation, the first is the initial state, and the second has no state.
    animator::Snapshot allowingStart;
    animator::Snapshot refusingStart;
    std::optional<animator::Outcome> outcome;     // of the side that allows; none for Initialisation
    std::optional<animator::Outcome> alternative; // Correctness: one that the refusing side does allow
    animator::Explanation why;                    // the lines by which it refuses
};

struct Judgement {
    Decision decision; // without a witness
    std::optional<Counterexample> counterexample;
};

// Runs Z3 in this process; see `workerLimitsFor`.
Judgement decide(checker::Specification& specification, const Comparison& comparison, const Claim& claim,
                 const Limits& limits);

} // namespace zrule::proofs::refinement
