#pragma once

#include "checker/core/term.hpp"
#include "proofs/encode/value.hpp"

namespace zrule::proofs::encode {

struct NoSuchPath {};

// Finishes the encoding, and gives its axioms and the formulas, with the assumption that one path through a closure is
// as short as in any solution. `choice` counts the paths from the last formula backwards. Throws NoSuchPath if there
// are not that many.
Exprs withPathInduction(Encoding& encoding, const Exprs& formulas, std::size_t choice);

} // namespace zrule::proofs::encode
