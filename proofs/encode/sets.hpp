#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

// The cases have no variables.
Set listed(Encoding& encoding, const Type* element, Cases cases);
Set display(Encoding& encoding, const Type* element, const std::vector<Value>& members);

// All values of the type's sorts that pass the test.
Set described(Encoding& encoding, const Type* element, Test test);

Set carrier(Encoding& encoding, const Type* element);
Set integersFrom(Encoding& encoding, std::int64_t least);
Set interval(Encoding& encoding, Expr low, Expr high);
// From 1 to a length that is not negative, and not above the capacity if there is one.
Set upTo(Encoding& encoding, Expr length, std::optional<std::size_t> capacity);

// The members that pass the test. Of a function, it is a function.
Set selection(Set source, const Test& keep);

// The results of the map on all members. `test`, if given, is a quicker way to test for one.
Set projection(Set source, const Type* element, const Map& map, Test test = {});

Set unionOf(Set one, Set other);
Set intersectionOf(Set one, Set other);
Set differenceOf(Set one, Set other);
Set unionOfAll(Set sets);
Set intersectionOfAll(Set sets);
Set productOf(const Type* tuple, const std::vector<Set>& factors);
Set powerSetOf(Set base);

// The least member of a set of integers, or the greatest, if it has one.
Value extremeOf(Set numbers, bool greatest);

} // namespace zrule::proofs::encode
