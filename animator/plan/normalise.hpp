#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/plan/agenda.hpp"

namespace zrule::animator {

// Rewrites the conjuncts that still have unknowns to forms that the planner can use: negations move inwards,
// implications become disjunctions, and tuples come apart.
void normalise(Compiler& compiler, Agenda& agenda);

// Replaces an existential conjunct, or an Op::Let, by its own conjuncts and new unknowns.
void openQuantifier(Compiler& compiler, Agenda& agenda, const Term* conjunct);

// Replaces an unknown tuple or binding by an unknown for each part.
void openTuple(Compiler& compiler, Agenda& agenda, const Variable* variable);

} // namespace zrule::animator
