#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "animator/value/gap.hpp"

namespace zrule::animator {

// The value that a part of a conjunct had.
struct Observation {
    const checker::Term* term = nullptr;
    Value value;
};

// One conjunct that takes part in ruling something out.
struct Reason {
    const checker::Term* conjunct = nullptr;
    // False or Undefined for the conjunct that fails. True for one that holds, but forces the values that another sees.
    // Unknown for one that fails only together with the others, whatever values are tried.
    Truth truth = Truth::False;
    std::vector<const checker::Variable*> fixes; // what a True conjunct gives a value
    Bindings falsifiers;                         // of the \forall quantifiers that fail, outermost first
    const checker::Term* failingPart = nullptr;  // the predicate within them that fails; null if it is the conjunct
    std::vector<Observation> seen;
    std::optional<Gap> gap; // where and why it is Undefined
};

// Conjuncts that cannot all hold, in the order written.
struct Conflict {
    std::vector<const checker::Schema*> path; // of an operation's branch: OperationBranch::path
    std::vector<Reason> reasons;
    bool irreducible = true; // false if a limit kept it from being shown that each conjunct is needed
};

// For an operation, one conflict for each branch. For a broken invariant or axiom, one for each conjunct that fails.
using Explanation = std::vector<Conflict>;

} // namespace zrule::animator
