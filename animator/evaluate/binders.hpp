#pragma once

#include "animator/search/query.hpp"

namespace zrule::animator {

// Terms that bind variables are queries: each asks the planner for the values that meet its constraint.

const Predicate* translateQuantifier(Compiler& compiler, const Term* term);
const Expression* translateMu(Compiler& compiler, const Term* term);

// An Op::Comprehension or an Op::Lambda. Its value is symbolic until something needs its members.
const Expression* translateComprehension(Compiler& compiler, const Term* term);

// The query for a binder's constraint that tells solutions apart only by the variables that `result` mentions.
std::shared_ptr<const Query> queryForResult(Compiler& compiler, const Term* binder, const Term* result);

} // namespace zrule::animator
