#pragma once

#include "checker/core/builder.hpp"

namespace zrule::proofs::rewrite {

// Z3 cannot invent a set. So where the predicate denies that some sets exist, this also denies it of likely candidates:
// the state before, that state changed as far as the predicate demands, the empty set, and the sets at hand. The result
// is equivalent, so a poor candidate does no harm. The predicate is in normal form, and `scope` are its variables.
const checker::Term* withWitnesses(checker::Builder& builder, const checker::Term* predicate, checker::Variables scope);

} // namespace zrule::proofs::rewrite
