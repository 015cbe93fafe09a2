#include "animator/plan/join_plan.hpp"

#include "animator/evaluate/compiler.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

// A cheap test of the unknown against known sets, which are unlikely to change while an index is of use.
bool isSteadyFilter(TermFacts& facts, const Agenda& agenda, const Variable* unknown, const Term* conjunct) {
    const auto isSteady = [&](const Variable* free) {
        return free == unknown || (free->type->isSet() && !has(agenda.unknowns, free));
    };
    return facts.mentions(conjunct, unknown) && std::ranges::all_of(facts.freeIn(conjunct), isSteady) &&
           !checker::hasQuantifier(conjunct);
}

} // namespace

Join planJoin(Compiler& compiler, const Agenda& agenda, const Variable* unknown, const TermList& sources,
              const std::vector<JoinEquation>& equations) {
    checker::Builder& builder = compiler.builder();
    TermList steadyConjuncts;
    std::vector<const Predicate*> filters;
    for (const Term* conjunct : agenda.conjuncts) {
        if (isSteadyFilter(compiler.facts(), agenda, unknown, conjunct)) {
            steadyConjuncts.push_back(conjunct);
            if (std::ranges::count(sources, conjunct) == 0) {
                filters.push_back(compiler.predicate(conjunct));
            }
        }
    }
    TermList keys{builder.reference(unknown)};
    std::vector<Join::Equation> compiled;
    for (const auto& [key, known] : equations) {
        keys.push_back(key);
        compiled.push_back({compiler.expression(key), compiler.expression(known)});
    }
    // A schema that is used as a predicate in many places would otherwise be indexed for each of them.
    const Term* content =
        builder.binder(Op::Comprehension, {&unknown, 1}, builder.conjunction(steadyConjuncts), builder.tuple(keys));
    std::shared_ptr<Join::Memory>& memory = compiler.joinMemory(content);
    if (memory == nullptr) {
        memory = Join::makeMemory(compiler.slots(compiler.facts().freeIn(content)));
    }
    return {compiler.slot(unknown), std::move(compiled), std::move(filters), memory};
}

} // namespace zrule::animator
