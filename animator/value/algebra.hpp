#pragma once

#include "animator/value/sets.hpp"

#include <functional>

namespace zrule::animator {

// The operators that make sets from sets. A result is listed where its operands allow, and otherwise symbolic.

Value unite(Budget& budget, const Value& one, const Value& other);
Value intersect(Budget& budget, const Value& one, const Value& other);
Value difference(Budget& budget, const Value& one, const Value& other);
Value uniteAll(Budget& budget, const Value& sets);

// `everything` is the answer for no sets.
Value intersectAll(Budget& budget, const Value& sets, const Value& everything);

// The members that pass a test, which is kept if the set is not finite.
Value filter(Budget& budget, const Value& set, const std::function<bool(const Value&)>& test);

// Whether no two sets of an indexed family meet.
bool areDisjoint(Budget& budget, const Value& family);

} // namespace zrule::animator
