#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/explain/explanation.hpp"

namespace zrule::animator {

// Why a conjunct whose variables all have values is False or Undefined, as `truth` says it is.
Reason diagnose(Compiler& compiler, const Term* conjunct, Truth truth);

// The values of the largest parts of a predicate that mention no unknown, where they tell more than the text does.
std::vector<Observation> observe(Compiler& compiler, const Term* predicate, const VariableList& unknowns);

} // namespace zrule::animator
