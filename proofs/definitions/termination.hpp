#pragma once

#include "checker/analysis/rules.hpp"

#include <functional>

namespace zrule::proofs {

// Whether `holds` can show that some part of the first argument gets smaller at every recursive call that is reached,
// and that the call stays in the domain. The part is a natural number, a finite set or sequence, or a tree.
bool recursionEnds(checker::Builder& builder, const checker::Term* function, const std::vector<checker::Rule>& rules,
                   const std::function<bool(const checker::Term*)>& holds);

} // namespace zrule::proofs
