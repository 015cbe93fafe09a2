#pragma once

#include "animator/value/shape.hpp"

namespace zrule::animator {

// Products, and the sets of sets that the toolkit builds. They stay symbolic, so that being a member is a test and the
// size is arithmetic.

// What the members of a space must be.
struct SpaceTraits {
    bool function = false;
    bool total = false;
    bool injective = false;
    bool surjective = false;
    bool finite = false;
    bool nonEmpty = false;
    bool sequence = false;
};

// Nothing unless the operator makes a set of sets: \power, \rel, \pfun, \seq, \bag and their kin.
std::optional<SpaceTraits> traitsOf(checker::Op op);

Value product(Budget& budget, std::vector<Value> factors);

// Empty unless `product` made the set.
std::span<const Value> factorsOf(const Value& set);

// The operator must have traits. `second` has no value for one that takes a single operand.
Value space(Budget& budget, checker::Op op, const Value& first, const Value& second = {});

// What all members of a set have in common, if it is a space.
std::optional<Shape> shapeOf(const Value& set);

// True only if the way in which the two sets are built shows one to lie within the other.
bool isSubspace(const Value& part, const Value& whole);

} // namespace zrule::animator
