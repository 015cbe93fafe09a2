#pragma once

#include "cli/proving/proof_text.hpp"

namespace zrule::cli {

// A table of verdicts, then the findings that fail the run, then the totals. With `everything`, the other findings are
// given in full too.
std::string proofReport(const Session& session, const std::vector<Finding>& findings, bool everything);

} // namespace zrule::cli
