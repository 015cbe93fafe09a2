#pragma once

#include "animator/search/search.hpp"

namespace zrule::animator {

// The next step for an agenda. It treats the conjuncts as a database treats a query, and prefers, in this order:
// testing what can be tested, solving an equation, searching independent parts apart, walking a finite set, taking a
// quantifier or a disjunction apart, and last a search that may have no end.
std::unique_ptr<Step> planStep(Compiler& compiler, Agenda agenda);

} // namespace zrule::animator
