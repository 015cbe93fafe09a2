#pragma once

#include "animator/value/callback.hpp"
#include "animator/value/declared.hpp"
#include "animator/value/value.hpp"

namespace zrule::conformance {

using animator::Declared;
using animator::Value;

// Values taken apart as their declarations mean them. A collection is a listed set, and its entries are the items if
// it is a sequence and the members if not. A symbolic set has no parts.

bool isFullyListed(const Value& value);

// Whether a reader that holds numbers as doubles loses no digit.
bool hasOnlyExactIntegers(const Value& value);

bool isSequence(const Value& value, const Declared& declared);

const Declared& declaredEntry(const Value& collection, const Declared& declared);
std::vector<Value> entriesOf(const Value& collection, const Declared& declared);

// A collection of the same kind with these entries. A function keeps the first pair for each argument.
Value withEntries(const Value& collection, const Declared& declared, std::vector<Value> entries);

using PartVisitor = animator::Callback<void(const Value&, const Declared&)>;
using PartMap = animator::Callback<Value(const Value&, const Declared&)>;

// The entries of a collection, the parts of a tuple, or the argument of a constructor.
void forEachPart(const Value& value, const Declared& declared, PartVisitor visit);

// The value itself, and then its parts at every depth.
void forEachWithin(const Value& value, const Declared& declared, PartVisitor visit);

// Where `map` gives no value, a collection loses that entry, and anything else has no value as a whole.
Value mapParts(const Value& value, const Declared& declared, PartMap map);

// Replaces the value that `forEachWithin` visits at this position.
Value replacedAt(const Value& value, const Declared& declared, std::size_t position, const Value& replacement);

} // namespace zrule::conformance
