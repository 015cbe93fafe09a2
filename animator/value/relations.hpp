#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// The operators on relations. A listed relation is sorted by its source. It keeps its domain and range once they have
// been asked for, and builds its inverse as an index when its target side is searched again and again.

// The set of all that the relation pairs with a key on the given side.
Value related(Budget& budget, const Value& relation, const Value& key, Side side);

// Of a listed relation.
bool isFunction(const Value& relation);

// The domain or the range.
Value sideOf(Budget& budget, const Value& relation, Side side);

Value inverse(Budget& budget, const Value& relation);
Value image(Budget& budget, const Value& relation, const Value& keys, Side side = Side::Source);
Value restrictSide(Budget& budget, const Value& relation, const Value& keys, Side side);
Value subtractSide(Budget& budget, const Value& relation, const Value& keys, Side side);
Value overrideWith(Budget& budget, const Value& relation, const Value& changes);
Value compose(Budget& budget, const Value& first, const Value& second);
Value identity(Budget& budget, const Value& set);

// The count must not be 0.
Value iterate(Budget& budget, const Value& count, const Value& relation);

} // namespace zrule::animator
