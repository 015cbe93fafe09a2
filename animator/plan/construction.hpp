#pragma once

#include "animator/search/build.hpp"

namespace zrule::animator {

// How to build some of an agenda's unknown sets. `goals` are the conjuncts that mention no other unknown.
std::unique_ptr<Construction> planConstruction(Compiler& compiler, const Agenda& agenda, const VariableList& sets,
                                               const TermList& goals);

} // namespace zrule::animator
