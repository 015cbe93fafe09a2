#pragma once

#include "animator/search/pattern.hpp"
#include "animator/search/search.hpp"

namespace zrule::animator {

// The steps that choose no values of their own.

// Gives the solution to the sink.
std::unique_ptr<Step> emitStep();

// Goes on if all the tests hold.
std::unique_ptr<Step> filterStep(std::vector<const Predicate*> tests, Plan next);

// Binds a pattern to a value. If there is no value, `withoutIt` tells whether the other conjuncts are false anyway.
std::unique_ptr<Step> assignStep(Pattern pattern, const Expression* value, Plan next, Plan withoutIt);

// A disjunction. If the test of its ready disjuncts holds, the rest is all there is to do; otherwise each branch runs.
std::unique_ptr<Step> splitStep(const Predicate* ready, Plan rest, std::vector<Plan> branches);

// Two plans that share no unknown. If either has no solution, the other is not searched to its end.
std::unique_ptr<Step> productStep(Plan first, Plan second);

} // namespace zrule::animator
