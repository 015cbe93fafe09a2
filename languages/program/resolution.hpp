#pragma once

#include "languages/program/program.hpp"

namespace zrule::languages {

// For each node, the declaration that `Binds` of specs/program.zr gives it, from the state alone.
std::vector<std::optional<NodeId>> resolve(const Program& state);

} // namespace zrule::languages
