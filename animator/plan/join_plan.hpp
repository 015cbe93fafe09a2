#pragma once

#include "animator/plan/agenda.hpp"
#include "animator/search/join.hpp"

namespace zrule::animator {

class Compiler;

// key(unknown) = known
struct JoinEquation {
    const Term* key = nullptr;
    const Term* known = nullptr;
};

// `sources` are the agenda's conjuncts from which the unknown's candidates come.
Join planJoin(Compiler& compiler, const Agenda& agenda, const Variable* unknown, const TermList& sources,
              const std::vector<JoinEquation>& equations);

} // namespace zrule::animator
