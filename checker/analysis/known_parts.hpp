#pragma once

#include "checker/core/builder.hpp"

#include <vector>

namespace zrule::checker {

// The conjuncts without their copies of the known predicates, and so equivalent wherever those are true. A schema that
// is used as a predicate brings such a copy of its invariant each time. A conjunct that is itself known stays.
std::vector<const Term*> withoutKnownParts(Builder& builder, Terms conjuncts, Terms known);

} // namespace zrule::checker
