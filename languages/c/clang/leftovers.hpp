#pragma once

#include "languages/c/clang/graph.hpp"

namespace zrule::languages::c {

// libclang's tree has gaps: attributes, pragmas, the types of `_Generic`, arguments that a macro drops. This pins each
// declared name that the compiled text mentions and the walk has not met.
void pinLeftovers(Unit& unit, const Macros& macros, Graph& graph);

} // namespace zrule::languages::c
