#pragma once

#include "animator/plan/term_facts.hpp"
#include "checker/analysis/rules.hpp"

namespace zrule::animator {

// Marks an Op::Mu that stands for axioms. Where it has no single value, the constant is loose there, not undefined.
inline constexpr checker::Origin axiomsOrigin = checker::Origin::Declaration;

// A term for a constant that axioms define case by case, perhaps recursively: a function by equations such as
// \forall n : \nat_1 @ f(n) = n * f(n - 1), or a set by equivalences such as \forall n : \nat @ n \in s \iff ...
struct RuleDefinition {
    const Term* term = nullptr;   // null if the axioms have no quantified rule for it
    const Term* domain = nullptr; // the set that the rules must cover, if it is known
};

// A partial function or a set gets only what its rules demand.
RuleDefinition definitionByRules(checker::Builder& builder, const checker::Constant* constant,
                                 const TermList& conjuncts);

// For a generic constant with no other definition: the one value that its box allows.
const Term* definitionByDescription(checker::Builder& builder, const checker::Constant* constant, const Term* axiom);

} // namespace zrule::animator
