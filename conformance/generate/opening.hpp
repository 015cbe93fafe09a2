#pragma once

#include "conformance/judge/scout.hpp"
#include "proofs/derive/suite.hpp"

namespace zrule::conformance {

// Z3's examples close every given set. This opens each one that a case and its classes do not need to be finite, so
// that an implementation may invent a fresh element, and a state may grow.
void openGivenSets(Scout& scout, proofs::Suite& suite);

} // namespace zrule::conformance
