#pragma once

#include "changes/impact/impact.hpp"

namespace zrule::cli {

class Session;

// One list of the report.
struct ImpactSection {
    std::string field;   // in JSON
    std::string heading; // in text
    std::vector<changes::Subject> subjects;
    bool showsChains = false; // in text, for those that are only affected
};

void reportImpact(Session& session, const std::vector<ImpactSection>& sections);

} // namespace zrule::cli
