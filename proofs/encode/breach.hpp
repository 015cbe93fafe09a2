#pragma once

#include "proofs/encode/value.hpp"

// Formulas that name the members which make them true, as new constants. Counts and induction can only be stated of
// what has a name. Each formula can be made true exactly where its claim holds, so it must not be negated, and its
// operands must have no open variables.

namespace zrule::proofs::encode {

Expr hasWitness(Set set, const Test& holds);

Expr failsToBelong(const Value& value, Set set);
Expr failsToBeSubset(Set part, Set whole);
Expr failsToBeEqual(const Value& one, const Value& other);

} // namespace zrule::proofs::encode
