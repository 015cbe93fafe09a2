#pragma once

#include "checker/core/builder.hpp"

#include <string>

namespace zrule::proofs {

// Why no finite example can show that the definitions have a model, as a clause; empty if one can. A generic definition
// speaks of all sets, and a free type that recurs through its own infinite subsets has no solution.
std::string doubtAboutModels(checker::Builder& builder, const checker::Definitions& definitions);

} // namespace zrule::proofs
