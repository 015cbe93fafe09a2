#pragma once

#include "checker/specification.hpp"

namespace zrule::changes::compare {

// One part of what it means for a design to be correct.
struct Assertion {
    std::string text;
    const checker::Term* predicate = nullptr; // on the components of the first design
};

// Each conjunct below the schema's line. Its declarations and inclusions only bring names into scope. Throws
// lang::Failure if there is none, or if one uses a component that the design lacks.
std::vector<Assertion> assertionsIn(checker::Specification& specification, const checker::Schema* schema,
                                    const checker::Schema* design);

} // namespace zrule::changes::compare
