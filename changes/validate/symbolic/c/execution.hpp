#pragma once

#include "changes/validate/symbolic/c/arithmetic.hpp"

namespace zrule::changes::symbolic::c {

// Runs a function of one version along a walk. Its tree is as languages/c/clang/translation.hpp says, and the arguments
// have the types of its parameters.
Typed execute(Walk& walk, languages::Versions& versions, languages::Age age, const std::string& label,
              const std::vector<Typed>& arguments);

} // namespace zrule::changes::symbolic::c
