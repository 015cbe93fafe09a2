#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// Both are symbolic, so that following one from some keys never computes the rest.
Value transitiveClosure(Budget& budget, const Value& relation);
Value reflexiveClosure(Budget& budget, const Value& relation, const Value& carrier);

// All that a closure relates to these listed keys, found in one search. No value if the relation is no closure.
Value imageOfClosure(const Value& relation, const Value& keys, Side side);

} // namespace zrule::animator
