#pragma once

#include "checker/analysis/operation.hpp"

namespace zrule::proofs::precondition {

// The declarations of a schema on an operation's before-state and inputs.
struct Heading {
    struct Declaration {
        const checker::Variable* variable = nullptr;
        const checker::Term* set = nullptr; // it mentions no variable
    };

    std::vector<const checker::Term*> inclusions; // each an Op::SchemaRef
    std::vector<Declaration> declarations;        // of the variables that the inclusions leave out
    std::vector<const checker::Variable*> variables;
    std::vector<const checker::Term*> facts; // the conjuncts that all this asserts, with schemas expanded
};

// It includes the state schemas, where the operation uses them with their components' own names.
Heading headingOf(checker::Builder& builder, const checker::Operation& operation);

} // namespace zrule::proofs::precondition
