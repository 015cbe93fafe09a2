#pragma once

#include "cli/exit.hpp"
#include "conformance/engines/campaign.hpp"

namespace zrule::cli {

class Session;

struct EngineReportSettings {
    const checker::Specification& specification;
    const conformance::engines::Rule& rule;
    const languages::Language& language;
    std::uint64_t seed = 0;
    std::string findingsFolder; // if not empty, each finding is saved there
};

// As text, JSON or JUnit, whichever the session wants. Gives the exit code that the report calls for.
Exit presentReport(Session& session, const EngineReportSettings& settings, const conformance::engines::Report& report);

} // namespace zrule::cli
