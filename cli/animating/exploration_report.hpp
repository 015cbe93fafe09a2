#pragma once

#include "animator/explore/explore.hpp"
#include "cli/exit.hpp"

namespace zrule::cli {

class Session;

// What `explore` has to say of one search.
struct ExplorationReport {
    const checker::Specification& specification;
    const animator::System& system;
    const animator::Snapshot& model;
    const animator::ExploreOptions& options;
    const animator::Exploration& exploration;
    bool allowNeverEnabled = false;

    // As text or as JSON.
    Exit tell(Session& session) const;
};

} // namespace zrule::cli
