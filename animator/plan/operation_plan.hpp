#pragma once

#include "animator/search/query.hpp"
#include "checker/analysis/operation.hpp"

namespace zrule::animator {

struct BranchPlan {
    std::vector<const checker::Schema*> path;
    TermList conjuncts;
    std::unique_ptr<Query> query;
};

// An operation, as it runs from a state and inputs that are known to be valid. Each branch is without the conjuncts
// that this settles: the invariant before, and the invariant after wherever it speaks only of what is unchanged.
struct OperationPlan {
    VariableList unknowns; // the after-state, then the outputs
    std::vector<BranchPlan> branches;
};

OperationPlan planOperation(Compiler& compiler, const checker::Operation& operation);

} // namespace zrule::animator
