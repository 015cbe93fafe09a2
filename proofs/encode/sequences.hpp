#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

// The length must not be negative, nor above the capacity.
Set sequence(Encoding& encoding, const Type* item, Expr length, std::optional<std::size_t> capacity, const Map& at);

// The first `length` of the items.
Set sequenceOf(Encoding& encoding, const Type* item, const std::vector<Value>& items, Expr length);

Expr isSequence(Set relation);

// The same set, as a view with a length, if the relation is a sequence; otherwise some sequence.
Set asSequence(Set relation);

// The operands of all that follow are views with a length.

Value itemAt(Set items, Expr index);
Set concatenation(Set front, Set back);
Set reversal(Set items);
// All items but one, from `start`, which is 1 or 2.
Set shortened(Set items, std::int64_t start);
Set flattening(Set sequences);

// Whether `part` stands in `whole` after `offset` other items.
Expr occursAt(Set part, Set whole, Expr offset);

// Of any finite function from the integers: its values in the order of their arguments.
Set squashed(Set relation);

} // namespace zrule::proofs::encode
