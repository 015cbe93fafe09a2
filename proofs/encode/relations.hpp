#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

const Type* sourceOf(Set relation);
const Type* targetOf(Set relation);

Set function(Set domain, const Type* target, const Map& apply);

// A view that has a domain, on a part of that domain.
Set restrictedTo(Set whole, Set domain);

Set identityOn(Set set);
Set domainOf(Set relation);
Set rangeOf(Set relation);
Set inverseOf(Set relation);
Set restrictDomain(Set set, Set relation);
Set composition(Set first, Set second);
Set overridden(Set base, Set changes);

// All that the relation relates the argument to.
Set imageAt(Set relation, const Value& argument);

// One of those values, if there are any.
Value applyAt(Set relation, const Value& argument);

Expr isFunction(Set relation);
Expr isInjective(Set relation);

// Of an indexed family of sets.
Expr isDisjoint(Set family);

} // namespace zrule::proofs::encode
