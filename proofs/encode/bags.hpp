#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

Expr isBag(Set relation);
Expr occurrences(Set bag, const Value& item);

// The bag in which each of the candidates occurs as often as `times` says, or not at all if that is not positive.
Set bagOver(Set candidates, const std::function<Expr(const Value&)>& times);

// The bag of a sequence's items.
Set itemsOf(Set sequence);

} // namespace zrule::proofs::encode
