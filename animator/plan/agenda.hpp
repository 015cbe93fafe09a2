#pragma once

#include "animator/plan/term_facts.hpp"

namespace zrule::animator {

// What is left of a query: values are to be found for the unknowns that make all conjuncts true.
// Invariant: wanted \subseteq unknowns. The other unknowns only have to exist.
struct Agenda {
    VariableList unknowns;
    VariableList wanted;
    TermList conjuncts;

    // The agenda once these variables have values.
    [[nodiscard]] Agenda knowing(const VariableList& variables) const;

    [[nodiscard]] Agenda without(const TermList& dropped) const;

    // With another conjunct in the place of one.
    [[nodiscard]] Agenda replacing(const Term* conjunct, const Term* replacement) const;
};

// An agenda's terms, seen by what they still lack.
class Knowledge {
public:
    Knowledge(TermFacts& facts, const VariableList& unknowns) : facts_(facts), unknowns_(unknowns) {}

    // Whether it can be evaluated now.
    [[nodiscard]] bool isReady(const Term* term) const { return !facts_.mentionsAny(term, unknowns_); }

    [[nodiscard]] bool isUnknown(const Term* term) const {
        return term->op == Op::Variable && has(unknowns_, term->variable);
    }

    [[nodiscard]] VariableList unknownsIn(const Term* term) const;

private:
    TermFacts& facts_;
    const VariableList& unknowns_;
};

// The parts of an agenda that share no unknown, those with more conjuncts first. No conjunct may be ready.
std::vector<Agenda> independentParts(TermFacts& facts, const Agenda& agenda);

} // namespace zrule::animator
