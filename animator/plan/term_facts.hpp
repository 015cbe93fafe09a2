#pragma once

#include "checker/analysis/substitution.hpp"
#include "checker/core/builder.hpp"

#include <functional>
#include <unordered_map>

namespace zrule::animator {

using checker::Op;
using checker::Term;
using checker::TermList;
using checker::Variable;
using checker::VariableList;

bool has(const VariableList& variables, const Variable* variable);

// What the compiler and the planner ask of every subterm again and again, remembered so that they stay linear.
class TermFacts {
public:
    // In order of creation.
    const VariableList& freeIn(const Term* term);

    bool mentions(const Term* term, const Variable* variable) { return has(freeIn(term), variable); }

    bool mentionsAny(const Term* term, const VariableList& variables);

    // A guess from the way in which a set is written. It guides plans, and no answer depends on it.
    bool looksFinite(const Term* set);

    // Whether the conjuncts leave the variable one value, or a set that looks finite.
    bool isRestricted(const Variable* variable, const TermList& conjuncts);

private:
    bool guessFinite(const Term* set);

    std::unordered_map<const Term*, VariableList> free_;
    std::unordered_map<const Term*, bool> finite_;
};

inline bool isVariable(const Term* term, const Variable* variable) {
    return term->op == Op::Variable && term->variable == variable;
}

} // namespace zrule::animator
