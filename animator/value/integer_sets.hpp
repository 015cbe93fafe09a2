#pragma once

#include "animator/value/sets.hpp"

namespace zrule::animator {

// The integers from `low` to `high`. A bound that has no value is infinite.
struct Range {
    Value low;
    Value high;

    [[nodiscard]] bool isBounded() const { return low && high; }

    [[nodiscard]] bool isEmpty() const { return isBounded() && high < low; }

    [[nodiscard]] bool holds(const Value& number) const { return !(low && number < low) && !(high && high < number); }
};

Range intersect(const Range& one, const Range& other);

// Finite unions of ranges are closed under the operators of sets, so \nat \cap (4 \upto 6) and the like are exact.
Value integerSet(Budget& budget, const Range& range);

// Whether the set is held as ranges.
bool isIntegerSet(const Value& set);

// These take sets that are held as ranges, or listed sets of integers. The ranges ascend, and do not touch.
std::vector<Range> rangesOf(const Value& set);
Value uniteIntegerSets(Budget& budget, const Value& one, const Value& other);
Value intersectIntegerSets(Budget& budget, const Value& one, const Value& other);
Value subtractIntegerSets(Budget& budget, const Value& one, const Value& other);
int compareIntegerSets(const Value& one, const Value& other);

// A range that holds all of any set of integers: the least such range, if the set is listed or held as ranges.
Range hullOf(const Value& set);

// Undefined where there is none.
Value leastMember(const Value& set);
Value greatestMember(const Value& set);

} // namespace zrule::animator
