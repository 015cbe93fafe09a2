#pragma once

#include "proofs/encode/value.hpp"
#include "proofs/rewrite/shape.hpp"

// Values that Z3 is free to choose, and the ways to make a function of Z3 depend on a set.

namespace zrule::proofs::encode {

using rewrite::Shape;

// Gives the set that a shape's domain stands for; null if it cannot.
using DomainSource = std::function<Set(const checker::Term*)>;

// An unknown value that depends on the name's arguments alone. A set is a predicate, a function is a domain and a map,
// a sequence is a length and a map, and each level of nesting adds arguments.
Value unknownValue(Encoding& encoding, const Name& name, const Type* type, const Shape& shape = {},
                   const DomainSource& domains = {});

Name nameOf(Set set);

// The function `role` of the named set, and of further arguments.
Expr applyRole(Encoding& encoding, const Name& name, std::string_view role, const Exprs& arguments, smt::Sort range);

// The scalars of a value, left to right, with a code for each set.
Exprs flatten(const Value& value);

// The set that a code stands for. `type` is the set's own.
Set decode(Encoding& encoding, const Type* type, Expr code);

// Codes of this type are equal if their members are.
void assumeExtensionality(Encoding& encoding, const Type* type);

// A member of the set if it has any.
Value choose(Set set);

// The value of the first case whose guard holds; if none does, some value.
Value firstOf(Encoding& encoding, const Type* type, const Cases& list);

} // namespace zrule::proofs::encode
