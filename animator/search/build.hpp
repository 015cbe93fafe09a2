#pragma once

#include "animator/search/limits.hpp"
#include "animator/search/query.hpp"

#include <deque>

namespace zrule::animator {

// An unknown set that is built point by point.
struct UnknownSet {
    Slot* slot = nullptr;
    const checker::Type* type = nullptr;
    std::vector<Limit> limits;
    Slot* possibleMembers = nullptr; // if not null, these get what its shape allows, for goals that range over it
    Slot* possibleKeys = nullptr;
    mutable Point* point = nullptr; // what probes look at, while it is being built
};

// A conjunct about the unknown sets. A universal one stands for its instances where those can be listed, so that each
// is tested as soon as its own points are decided.
struct Goal {
    const Predicate* test = nullptr;
    std::vector<Slot*> scope; // the variables of the quantifiers of which it is an instance
    std::unique_ptr<Query> instances;
    std::size_t maxInstances = 0;
    std::vector<Goal> parts; // of each instance
};

struct Construction {
    std::deque<UnknownSet> sets;
    std::vector<Goal> goals;
};

// Runs the plan for each way to build the sets that meets the goals. Only the points that a goal asks for are decided
// one by one; the rest is filled in last, so that an infinite choice that nothing depends on cannot hold up a failure.
std::unique_ptr<Step> buildStep(std::unique_ptr<Construction> construction, Plan next);

} // namespace zrule::animator
