#pragma once

#include "checker/core/builder.hpp"

#include <optional>
#include <vector>

// The one-point rule: `\exists x @ x = e \land P` is P with e in place of x. The declaration of x stays, as a claim
// about e. The rule keeps a predicate's meaning where an undefined term denotes some value; it does not keep the order
// on which being well defined depends.

namespace zrule::checker {

struct Definition {
    const Variable* variable = nullptr;
    const Term* value = nullptr;
};

// Nothing unless the conjunct equates one of the variables to a term without it. Of two, it defines the later.
std::optional<Definition> definitionIn(const Term* conjunct, Variables variables);

// Invariant: neither the definitions nor the conjuncts mention a defined variable.
struct Elimination {
    std::vector<const Variable*> remaining;
    std::vector<Definition> definitions;
    std::vector<const Term*> conjuncts;
};

// Removes each variable that a conjunct equates to a term without it. Of two that are equated, the later one goes.
// An equation between tuples or bindings counts as one for each part.
Elimination eliminateDefined(Builder& builder, Variables variables, const Term* predicate);

// `\exists variables @ predicate`, with the rule applied in each disjunct that has an equation, and with a quantifier
// of its own around each group of conjuncts that share the remaining variables. Its schemas must be expanded.
const Term* simplifiedExists(Builder& builder, Variables variables, const Term* predicate);

// The constraint and the body of an Op::Exists as one predicate, on new variables, which are added to `variables`.
const Term* openExists(Builder& builder, const Term* quantifier, std::vector<const Variable*>& variables);

} // namespace zrule::checker
