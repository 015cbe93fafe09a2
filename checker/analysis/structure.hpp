#pragma once

#include "checker/core/definitions.hpp"

#include <functional>
#include <unordered_map>
#include <vector>

namespace zrule::checker {

// Calls `visit` on the term and, where it answers true, on its operands in order. A shared term is visited once.
void forEachSubterm(const Term* term, const std::function<bool(const Term*)>& visit);

// Whether the term or any term within it passes the test.
bool hasSubterm(const Term* term, const std::function<bool(const Term*)>& test);

// In order of first occurrence.
std::vector<const Variable*> freeVariables(const Term* term);

bool mentions(const Term* term, const Variable* variable);
bool mentionsAny(const Term* term, Variables variables);

bool hasQuantifier(const Term* predicate);
bool hasClosure(const Term* term);

// Equal but for spans, origins and the choice of bound variables.
bool sameTerm(const Term* one, const Term* other);

// Whether one of the terms is the same as this one.
bool isAmong(const Term* term, Terms terms);

// Terms, told apart as `sameTerm` does.
class TermSet {
public:
    // Adds the term unless the set has one that is the same. Gives the one that the set then has.
    const Term* insert(const Term* term);

    [[nodiscard]] bool contains(const Term* term) const { return find(term) != nullptr; }

private:
    [[nodiscard]] const Term* find(const Term* term) const;

    std::unordered_multimap<std::uint32_t, const Term*> byHash_;
};

// The operands of nested conjunctions, left to right, without `true` and without repeats. Does not unfold schemas.
std::vector<const Term*> conjuncts(const Term* predicate);

// The same for disjunctions and `false`.
std::vector<const Term*> disjuncts(const Term* predicate);

// The set in the first declaration of a variable, anywhere in a predicate whose schemas are expanded; null if none.
const Term* declaredSet(const Term* predicate, const Variable* variable);

// The set in a constant's declaration; null for an abbreviation, or for one that a schema inclusion declares.
const Term* declaredSet(const Constant* constant);

} // namespace zrule::checker
