#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// The operators on sequences. Each is undefined for an operand that is not one.

// Of a listed relation from the integers.
bool isSequence(const Value& relation);

// No items if the relation is not a sequence.
std::optional<std::vector<Value>> itemsIfSequence(const Value& relation);

std::vector<Value> itemsOf(const Value& sequence);

Value concatenate(const Value& one, const Value& other);
Value head(const Value& sequence);
Value last(const Value& sequence);
Value tail(const Value& sequence);
Value front(const Value& sequence);
Value reverse(const Value& sequence);
Value filterItems(const Value& sequence, const Value& kept);
Value extract(const Value& indices, const Value& sequence);
Value squash(const Value& function);
Value flatten(const Value& sequences);

// These are false for an operand that is not a sequence.
bool isPrefix(const Value& part, const Value& whole);
bool isSuffix(const Value& part, const Value& whole);
bool isInfix(const Value& part, const Value& whole);

} // namespace zrule::animator
