#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// The machine with the fewest states that behaves alike. Its states are in breadth-first order, and each has the name
// of the nearest one that it stands for.
Mealy minimised(const Mealy& machine);

} // namespace zrule::machines
