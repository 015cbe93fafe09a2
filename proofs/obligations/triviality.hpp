#pragma once

#include "proofs/obligations/obligation.hpp"

namespace zrule::proofs {

// Whether the obligation holds by its syntax alone: it is about the definedness of a paragraph with no partial
// operator, or about the consistency of no axioms.
bool isTrivial(checker::Specification& specification, const Obligation& obligation);

} // namespace zrule::proofs
