#pragma once

#include "checker/analysis/one_point.hpp"

#include <map>

namespace zrule::proofs::rewrite {

inline constexpr std::size_t manyConjuncts = 30;

// Are there values for the variables that make all the conjuncts true? It stands on its own: constants are among its
// variables, axioms among its conjuncts, and schemas and abbreviations are written out.
// Invariant: the conjuncts are in normal form, and mention no variable that has a definition.
struct Problem {
    std::vector<const checker::Variable*> variables;
    std::vector<const checker::Term*> conjuncts;
    std::vector<checker::Definition> definitions; // what the one-point rule has removed
    std::map<const checker::Branch*, const checker::Term*> domains;

    // So large that a first attempt should take a part of it.
    [[nodiscard]] bool isLarge() const { return conjuncts.size() >= manyConjuncts; }

    [[nodiscard]] bool isContradictory() const {
        return !conjuncts.empty() && conjuncts.front()->op == checker::Op::False;
    }

    // Whether it has paths, and quantifiers within quantifiers, as a specification of scopes or of graphs does.
    [[nodiscard]] bool isLayered() const;
};

// Restores the invariant, with the predicate in place of the conjuncts, and removes what is settled without a solver.
void restate(checker::Builder& builder, Problem& problem, const checker::Term* predicate);

// The predicate in normal form, and simplified by what its own conjuncts say.
const checker::Term* withFactsApplied(checker::Builder& builder, const checker::Term* predicate);

} // namespace zrule::proofs::rewrite
