#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// A function that has one value at all but finitely many of its infinitely many arguments.
// Invariant: `domain` is infinite. `table` is a listed function on part of it, which nowhere gives `fallback`. Two
// functions are therefore equal exactly if all three parts are.
struct Defaulted {
    Value domain;
    Value table;
    Value fallback;
};

// `domain` must be infinite, and `table` a listed function. Its pairs outside the domain are dropped.
Value defaultedFunction(Budget& budget, const Value& domain, const Value& table, const Value& fallback);

// Nothing unless `defaultedFunction` made the relation, or it is an infinite set times a singleton.
std::optional<Defaulted> asDefaulted(const Value& relation);

// The range, which is listed.
Value valuesOf(const Defaulted& function);

// Each of these gives no value, or nothing, unless the form of its operands settles the result.
Value restrictDefaulted(Budget& budget, const Defaulted& function, const Value& smallerDomain);
Value uniteDefaulted(Budget& budget, const Value& one, const Value& other);
std::optional<bool> isDefaultedSubset(const Value& part, const Value& whole);
std::optional<int> compareDefaulted(const Value& one, const Value& other);

} // namespace zrule::animator
