#pragma once

#include "conformance/edit/sketch.hpp"

namespace zrule::conformance {

// The length of a sequence is often tied to that of others, or to a number. These edits change them all together.

// The lengths of the sequences at every depth: ascending, and without repeats.
std::vector<std::size_t> lengthsOf(const Sketch& sketch);

// Each sequence of this length gains the item that `itemFor` gives it, and each such integer grows by one.
Sketch lengthened(Sketch sketch, std::size_t length, PartMap itemFor);

// Each sequence of this length loses the item at a position, counted from 0, and each such integer falls by one.
Sketch shortened(Sketch sketch, std::size_t length, std::size_t position);

} // namespace zrule::conformance
