#pragma once

#include "checker/core/builder.hpp"

#include <functional>
#include <vector>

namespace zrule::proofs::rewrite {

// One way in which a term may be undefined where it stands.
struct Hazard {
    const checker::Term* term = nullptr;
    std::string_view cause;                 // a clause: "the divisor is 0"
    const checker::Term* happens = nullptr; // true where the term is reached and fails for that cause
};

// The hazards of a predicate or expression, read from left to right: in `P \land Q` and `P \implies Q`, Q is reached
// only where P holds, and in `P \lor Q` only where it does not. Schema operators pass nothing between their operands.
// The schemas and constants that the term names are not entered.
std::vector<Hazard> hazardsOf(checker::Builder& builder, const checker::Term* term);

// What makes the term's own operator defined on its operands; `true` for a total one. For a constructor, `domain`
// stands in for the set that the free type gives.
const checker::Term* domainCondition(checker::Builder& builder, const checker::Term* term,
                                     const checker::Term* domain = nullptr);

using HazardTest = std::function<bool(const Hazard&)>;

// A stronger predicate, in which each literal that makes this one true is also defined. The animator's three-valued
// logic can then confirm it. The predicate must be in normal form.
const checker::Term* definitely(checker::Builder& builder, const checker::Term* predicate,
                                const HazardTest& isHarmless = {});

// What holds wherever the operand at this position is reached, when the term is read from left to right.
std::vector<const checker::Term*> assumptionsAt(checker::Builder& builder, const checker::Term* term,
                                                std::size_t position);

} // namespace zrule::proofs::rewrite
