#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// The operators on bags, which are functions to the positive integers. Each is undefined for any other operand.

Value bagOf(std::vector<Value> items);
Value countIn(const Value& bag, const Value& item);
Value scaleBag(const Value& factor, const Value& bag);
Value uniteBags(const Value& one, const Value& other);
Value subtractBags(const Value& one, const Value& other);

// These are false for an operand that is not a bag.
bool isInBag(const Value& item, const Value& bag);
bool isSubBag(const Value& part, const Value& whole);

} // namespace zrule::animator
