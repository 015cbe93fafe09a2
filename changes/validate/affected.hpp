#pragma once

#include "changes/validate/mapping.hpp"

namespace zrule::changes::validate {

// The pairs whose code differs under the correspondence, and those that may call one of them, directly or not.
std::vector<Counterparts> affectedPairs(const Correspondence& correspondence);

} // namespace zrule::changes::validate
