#pragma once

#include "proofs/obligations/decision.hpp"
#include "proofs/precondition/heading.hpp"

// An operation's precondition: the states and inputs for which some after-state and outputs satisfy it. Each predicate
// here is on the heading's variables, and means the precondition wherever the heading's facts hold.

namespace zrule::proofs::precondition {

// By the one-point rule alone, with no solver. Null if it is too long to be of use.
const checker::Term* unsimplified(checker::Builder& builder, const checker::Operation& operation,
                                  const Heading& heading);

struct Simplification {
    const checker::Term* predicate = nullptr; // null if it is too long to be of use
    bool ranOutOfTime = false;                // so there may be more to simplify
};

// Each step of the simplification is proved. Runs Z3 in this process; see `workerLimitsFor`.
Simplification simplified(checker::Specification& specification, const checker::Operation& operation,
                          const Heading& heading, const Limits& limits);

// Whether the predicate is the precondition, from the operation as written. Runs Z3 in this process.
Decision confirm(checker::Specification& specification, const checker::Operation& operation, const Heading& heading,
                 const checker::Term* predicate, const Limits& limits);

} // namespace zrule::proofs::precondition
