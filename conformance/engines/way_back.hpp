#pragma once

#include "conformance/engines/trial.hpp"

namespace zrule::conformance::engines {

// The request that should undo a rename or a reorder: at the same declaration, with the old name or the inverse
// permutation. None if the inputs are of another shape.
std::optional<Inputs> inverseOf(const Inputs& inputs, const Program& before, const Program& after);

} // namespace zrule::conformance::engines
