#pragma once

#include "checker/core/builder.hpp"

#include <vector>

// Reading axioms as the rules of a definition.

namespace zrule::checker {

// \forall bound | conditions @ conclusion
struct Clause {
    std::vector<const Variable*> bound;
    std::vector<const Term*> conditions;
    const Term* conclusion = nullptr;

    // The clause as a predicate, with this conclusion in place of its own.
    [[nodiscard]] const Term* claiming(Builder& builder, const Term* claim) const;
};

// Clauses that together say what the predicates do, with no conjunction, implication or \forall as a conclusion.
std::vector<Clause> clausesOf(Terms predicates);

// A clause that concludes `f(arguments) = result`, or `argument \in s \iff result` with a predicate as the result.
struct Rule : Clause {
    std::vector<const Term*> arguments;
    const Term* result = nullptr;
};

// The rules that define the constant: all for membership, or all equations with one number of arguments. There are none
// unless one of them is quantified.
std::vector<Rule> rulesFor(const Constant* constant, const std::vector<Clause>& clauses);

// The set D of a clause `\dom f = D`; null if there is none.
const Term* statedDomain(const Constant* constant, const std::vector<Clause>& clauses);

// What an application applies in the end. Its arguments are added in the order written.
const Term* headOf(const Term* term, std::vector<const Term*>& arguments);

inline bool isConstant(const Term* term, const Constant* constant) {
    return term->op == Op::Constant && term->constant == constant;
}

// The other side of an equation for the constant, or null.
const Term* equatedTo(const Term* conjunct, const Constant* constant);

} // namespace zrule::checker
