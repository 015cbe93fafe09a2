#pragma once

#include "conformance/judge/report.hpp"

namespace zrule::cli {

class Session;

// The call, the expected against the actual outcome, and the conjuncts that are broken: whole lines, indented.
std::string findingDetails(const Session& session, conformance::Oracle& oracle, const conformance::Finding& finding);

// The conjuncts that are broken, as the JSON array that `run` gives as "why".
std::string findingReasons(const Session& session, conformance::Oracle& oracle, const conformance::Finding& finding);

} // namespace zrule::cli
