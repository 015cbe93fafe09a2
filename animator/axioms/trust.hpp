#pragma once

#include "checker/core/definitions.hpp"

namespace zrule::animator {

// What the animator takes on trust when it says that the axioms hold, besides all generic boxes.
struct Trust {
    std::vector<const checker::Term*> conjuncts; // about infinite sets, with schemas expanded
    // The constants that it has read as defined by rules. These are checked only where they are applied.
    std::vector<const checker::Constant*> definitions;
};

} // namespace zrule::animator
