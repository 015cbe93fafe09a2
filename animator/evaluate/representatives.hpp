#pragma once

#include "animator/evaluate/compiler.hpp"

namespace zrule::animator {

// A quantifier may use an integer only to apply functions, to test for membership and to compare with other values. If
// the functions are tables with defaults, the integers then fall into finitely many stretches within which nothing
// changes. One from each stretch settles a claim such as \forall n : \nat @ f(n) \leq 9 exactly.
class Representatives {
public:
    // Nothing unless the variable is an integer that seems to have no end, and is used only in those ways.
    static std::optional<Representatives> plan(Compiler& compiler, const Term* quantifier, const Variable* variable);

    // A listed set with a member in each stretch. No value if something that it rests on has another form.
    [[nodiscard]] Value find(Machine& machine) const;

private:
    std::vector<const Expression*> functions_;
    std::vector<const Expression*> sets_;
    std::vector<const Expression*> families_; // functions whose values are sets that the variable is sought in
    std::vector<const Expression*> numbers_;
};

} // namespace zrule::animator
