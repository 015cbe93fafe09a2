#pragma once

#include "animator/search/bounds.hpp"
#include "animator/search/join.hpp"
#include "animator/search/search.hpp"

namespace zrule::animator {

// All that is known of one unknown's candidates. Which set is walked is decided when their sizes are known.
struct Generator {
    Slot* slot = nullptr;
    const checker::Type* type = nullptr;
    std::vector<const Expression*> sets; // each holds it
    std::optional<Bounds> bounds;
    std::optional<Join> join;
};

// Runs the plan for each value that lies in all the sets.
std::unique_ptr<Step> generateStep(Generator generator, Plan next);

} // namespace zrule::animator
