#pragma once

#include "checker/analysis/operation.hpp"

namespace zrule::conformance {

// One way through an operation, arranged for aiming a call at it and for blaming an outcome.
struct Branch {
    std::string name;
    const checker::Term* guard = nullptr;  // with the inputs' declarations, and without the invariant
    const checker::Term* effect = nullptr; // the other conjuncts, again without the invariant
    // All conjuncts beyond the guard, in the order in which they are blamed: those on outputs, since a wrong report
    // explains a wrong state; then those on the state; then the invariant, which is the least specific.
    std::vector<const checker::Term*> duties;
};

std::vector<Branch> branchesOf(checker::Builder& builder, const checker::Operation& operation);

} // namespace zrule::conformance
