#pragma once

#include "checker/core/term.hpp"

#include <optional>
#include <vector>

namespace zrule::animator {

struct PlannedStep {
    enum class Action : std::uint8_t {
        Search,    // starts a query; the term is the phrase that it answers, if there is one
        Test,      // the terms are conjuncts
        Assign,    // the term is the equation
        Enumerate, // the terms are the memberships that give the candidates
        Solve,     // the same, but arithmetic leaves one candidate
        Join,      // the terms are the equations that are looked up in an index, and the memberships
        Build,     // the terms are the conjuncts that are tested point by point
        Split,     // the term is the disjunction
        Separate,  // the variables are searched apart from the others
        Emit,
    };

    Action action = Action::Emit;
    std::optional<std::size_t> parent; // the step that it follows, or for a Search the step that needs it
    std::vector<const checker::Variable*> variables;
    std::vector<const checker::Term*> terms;
};

// The steps of all queries. A step is planned when it is first reached, so those that were never run are missing.
struct PlanLog {
    std::vector<PlannedStep> steps; // each comes after its parent
};

} // namespace zrule::animator
