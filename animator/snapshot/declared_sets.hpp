#pragma once

#include "animator/snapshot/snapshot.hpp"
#include "animator/value/declared.hpp"

namespace zrule::animator {

// The set in which a value is declared, if it is infinite and is built from numbers, given sets and free types by
// products and the toolkit's spaces alone. Otherwise no value.
// It needs no animator, and lasts as long as the snapshot's elements do.
Value infiniteSetOf(const Declared& declared, const Snapshot& snapshot);

} // namespace zrule::animator
