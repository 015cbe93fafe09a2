#pragma once

#include "checker/core/op.hpp"
#include "proofs/encode/value.hpp"

// The sets of sets that declarations are made of. `element` is the type of their members.

namespace zrule::proofs::encode {

// For an arrow, such as Op::PartialFunctions.
Set relationsBetween(checker::Op op, const Type* element, Set source, Set target);

// For an operator on one set, such as Op::Finite or Op::Sequences.
Set familyOver(checker::Op op, const Type* element, Set base);

} // namespace zrule::proofs::encode
