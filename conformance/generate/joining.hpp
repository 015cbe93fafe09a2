#pragma once

#include "conformance/edit/sketch.hpp"
#include "languages/random.hpp"

namespace zrule::conformance {

using languages::Random;

// The union of two states: their collections are put together, and their integers are added or one is kept. For each
// given set, the other's elements are either all new or partly glued to the first's. Many invariants speak of each
// element and its neighbours, and then the union of two valid states is valid. Both must be fully listed.
Sketch joined(Sketch sketch, const Sketch& other, Random& random);

} // namespace zrule::conformance
