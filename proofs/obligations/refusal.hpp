#pragma once

#include "animator/animator.hpp"

namespace zrule::proofs {

// Why the conjuncts cannot all hold, in the snapshot that is loaded. Compositions and hidings are opened, so that the
// blame falls on lines within them.
animator::Conflict explainRefusal(checker::Builder& builder, animator::Animator& animator, checker::Terms conjuncts,
                                  std::vector<const checker::Variable*> unknowns,
                                  const animator::Bindings& bindings = {});

} // namespace zrule::proofs
