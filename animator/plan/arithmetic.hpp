#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/plan/agenda.hpp"
#include "animator/search/bounds.hpp"

namespace zrule::animator {

// The bounds that an agenda's arithmetic puts on an unknown integer; nothing if it has none to add to its sets.
// Inequalities among several unknowns cost more than they save where the unknown has few candidates anyway.
std::optional<Bounds> planBounds(Compiler& compiler, const Agenda& agenda, const Variable* unknown,
                                 bool hasFewCandidates);

// Whether some conjunct compares the unknown, and no other, with what is known.
bool hasDirectBound(Compiler& compiler, const Agenda& agenda, const Variable* unknown);

// Whether it is a linear equation with only this unknown, which therefore has at most one value.
bool isSolvableFor(Compiler& compiler, const Agenda& agenda, const Term* conjunct, const Variable* unknown);

} // namespace zrule::animator
