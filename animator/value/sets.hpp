#pragma once

#include "animator/value/budget.hpp"
#include "animator/value/gap.hpp"

namespace zrule::animator {

// Questions to any set, listed or symbolic. Each throws Gap where the answer is undefined or cannot be found.

enum class Extent : std::uint8_t { Finite, Infinite, Unsure };

// The side of a relation on which a key lies.
enum class Side : std::uint8_t { Source, Target };

// Answers whether to go on.
using Visitor = Callback<bool(const Value&)>;

inline Value emptySet() {
    return Value::sortedSet({});
}

Value singleton(const Value& member);

Extent extentOf(const Value& set);
bool contains(const Value& set, const Value& member);
bool isEmpty(const Value& set);
bool isEverything(const Value& set);
bool isSubset(const Value& part, const Value& whole);

// Undefined for an infinite set.
Value sizeOf(const Value& set);

// The size if it is finite and can be had without listing the set; otherwise no value.
Value knownSize(const Value& set);

// Visits the members within the horizon, perhaps more than once. False if the visitor or the horizon stopped it.
bool forEach(const Value& set, Horizon& horizon, Visitor visit);

// Whether some member passes the test, looking ever deeper into an infinite set.
bool anyMember(const Value& set, Callback<bool(const Value&)> test);

// The set with its members listed.
Value listed(const Value& set);

Value settledSymbolic(const Value& set);

// A symbolic set listed, if it is finite and not too large. Any other value as it is.
inline Value settled(const Value& value) {
    return value.isSymbolic() ? settledSymbolic(value) : value;
}

// The pairs of a listed relation whose first part is the key.
std::span<const Value> pairsAt(std::span<const Value> pairs, const Value& key);

} // namespace zrule::animator
