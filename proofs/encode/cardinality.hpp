#pragma once

#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

Count countOf(Set set);

// If the second is finite, the first is too and is no larger.
Expr isNoLarger(const Count& one, const Count& other);

// Splits the counted sets of each type into the regions of their Venn diagram, and makes each count the sum of its
// regions'. `abstract` are those whose counts are unknowns.
void relateCounts(const std::vector<Set>& abstract, const std::vector<Set>& known);

} // namespace zrule::proofs::encode
