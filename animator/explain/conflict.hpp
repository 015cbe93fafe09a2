#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/explain/explanation.hpp"

namespace zrule::animator {

// For conjuncts that no values of the unknowns make true: some of them that conflict, and none that is not needed.
Conflict explainConflict(Compiler& compiler, const TermList& conjuncts, const VariableList& unknowns);

// For conjuncts whose search met this gap: the conjunct that is undefined.
Conflict explainUndefined(Compiler& compiler, const TermList& conjuncts, const VariableList& unknowns, const Gap& gap);

} // namespace zrule::animator
