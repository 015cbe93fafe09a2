#pragma once

#include "checker/core/definitions.hpp"

#include <functional>
#include <vector>

namespace zrule::checker {

// Calls `visit` on the term and, where it answers true, on its operands in order. A shared term is visited once.
void forEachSubterm(const Term* term, const std::function<bool(const Term*)>& visit);

// In order of first occurrence.
std::vector<const Variable*> freeVariables(const Term* term);

bool mentions(const Term* term, const Variable* variable);
bool mentionsAny(const Term* term, Variables variables);

bool hasQuantifier(const Term* predicate);
bool hasClosure(const Term* term);

// Equal but for spans, origins and the choice of bound variables.
bool sameTerm(const Term* one, const Term* other);

// Equal for terms that are the same, and it does not depend on addresses, so it repeats from run to run.
std::size_t hashTerm(const Term* term);

// The operands of nested conjunctions, left to right, without `true` and without repeats. Does not unfold schemas.
std::vector<const Term*> conjuncts(const Term* predicate);

// The same for disjunctions and `false`.
std::vector<const Term*> disjuncts(const Term* predicate);

// The set in the first declaration of a variable, anywhere in a predicate whose schemas are expanded; null if none.
const Term* declaredSet(const Term* predicate, const Variable* variable);

// The set in a constant's declaration; null for an abbreviation, or for one that a schema inclusion declares.
const Term* declaredSet(const Constant* constant);

} // namespace zrule::checker
