#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// All of an infinite set but finitely many members.
// Invariant: `base` is infinite, and `missing` is a listed subset of it.
struct Cofinite {
    Value base;
    Value missing;
};

// `base` must be infinite and `removed` listed. Integers stay ranges.
Value allBut(Budget& budget, const Value& base, const Value& removed);

// Nothing unless `allBut` made the set, and not as ranges.
const Cofinite* asCofinite(const Value& set);

// The listed members of `base` that `set` lacks. No value unless the way in which the two are built shows that `set`
// lies within `base`, and lacks only finitely many.
Value missingFrom(Budget& budget, const Value& base, const Value& set);

// Each of these gives no value, or nothing, unless the form of its operands settles the result.
Value uniteCofinite(Budget& budget, const Value& one, const Value& other);
Value intersectCofinite(Budget& budget, const Value& one, const Value& other);
std::optional<bool> isSubsetOfCofinite(const Value& part, const Value& whole);
std::optional<int> compareCofinite(const Value& one, const Value& other);

} // namespace zrule::animator
