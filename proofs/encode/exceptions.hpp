#pragma once

#include "proofs/encode/value.hpp"

// Functions that are constant outside finitely many arguments. What is asked of all their values can be written out,
// although their domains are infinite. Only a guess has them.

namespace zrule::proofs::encode {

// Whether the test holds for each value of a function that has exceptions.
Expr forAllValues(Set function, const Test& holds);

// Of two functions that have exceptions.
Expr haveEqualValues(Set one, Set other);

// The exceptions of a function that is one of two. Nothing unless both have them, on one declared set.
std::optional<Exceptions> exceptionsOfEither(Expr condition, Set then, Set otherwise);

// The exceptions of a function once it is overridden at some arguments. Nothing unless these can be listed.
std::optional<Exceptions> exceptionsAfterChange(Set function, Set changed);

} // namespace zrule::proofs::encode
