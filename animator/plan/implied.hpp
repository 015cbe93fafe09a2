#pragma once

#include "animator/evaluate/compiler.hpp"
#include "animator/plan/agenda.hpp"
#include "animator/search/limits.hpp"

namespace zrule::animator {

// What an agenda's conjuncts imply about an unknown set, in forms that steer its construction.
struct Implied {
    std::vector<Limit> limits;
    TermList goals; // about single points, where a conjunct speaks of the whole
};

Implied impliedAbout(Compiler& compiler, const Agenda& agenda, const Variable* set);

} // namespace zrule::animator
