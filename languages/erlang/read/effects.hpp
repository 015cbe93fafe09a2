#pragma once

#include "languages/erlang/read/unit.hpp"

namespace zrule::languages::erlang {

// Gives each call the effects and failures of what it runs. A function outside the program may do anything, and one
// that can reach itself may never end. Calls must have their declarations.
void spreadEffects(std::vector<Node>& nodes, const std::vector<NodeFacts>& facts, RoutineId routines);

} // namespace zrule::languages::erlang
