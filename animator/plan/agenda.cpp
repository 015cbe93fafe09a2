#include "animator/plan/agenda.hpp"

#include <algorithm>

namespace zrule::animator {

Agenda Agenda::knowing(const VariableList& variables) const {
    Agenda rest = *this;
    for (const Variable* variable : variables) {
        std::erase(rest.unknowns, variable);
        std::erase(rest.wanted, variable);
    }
    return rest;
}

Agenda Agenda::without(const TermList& dropped) const {
    Agenda rest = *this;
    for (const Term* conjunct : dropped) {
        std::erase(rest.conjuncts, conjunct);
    }
    return rest;
}

Agenda Agenda::replacing(const Term* conjunct, const Term* replacement) const {
    Agenda changed = *this;
    std::ranges::replace(changed.conjuncts, conjunct, replacement);
    return changed;
}

VariableList Knowledge::unknownsIn(const Term* term) const {
    VariableList found;
    std::ranges::copy_if(facts_.freeIn(term), std::back_inserter(found),
                         [&](const Variable* variable) { return has(unknowns_, variable); });
    return found;
}

std::vector<Agenda> independentParts(TermFacts& facts, const Agenda& agenda) {
    std::vector<Agenda> parts;
    Agenda rest = agenda;
    while (!rest.unknowns.empty()) {
        const Knowledge knowledge(facts, rest.unknowns);
        VariableList linked = {rest.unknowns.front()};
        for (std::size_t next = 0; next < linked.size(); ++next) {
            for (const Term* conjunct : rest.conjuncts) {
                if (facts.mentions(conjunct, linked[next])) {
                    std::ranges::copy_if(knowledge.unknownsIn(conjunct), std::back_inserter(linked),
                                         [&](const Variable* variable) { return !has(linked, variable); });
                }
            }
        }
        Agenda part = rest.knowing(rest.knowing(linked).unknowns);
        std::erase_if(part.conjuncts, [&](const Term* conjunct) { return !facts.mentionsAny(conjunct, linked); });
        rest = rest.knowing(linked).without(part.conjuncts);
        parts.push_back(std::move(part));
    }
    // The part that is likeliest to fail spares the search of the others.
    std::ranges::sort(parts, [](const Agenda& one, const Agenda& other) {
        return std::pair(other.conjuncts.size(), one.unknowns.front()->serial) <
               std::pair(one.conjuncts.size(), other.unknowns.front()->serial);
    });
    return parts;
}

} // namespace zrule::animator
