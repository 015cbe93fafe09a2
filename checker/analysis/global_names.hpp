#pragma once

#include "checker/core/definitions.hpp"

#include <set>
#include <string>

namespace zrule::checker {

// The names that a generated schema must not take.
std::set<std::string> globalNamesOf(const Definitions& definitions);

} // namespace zrule::checker
