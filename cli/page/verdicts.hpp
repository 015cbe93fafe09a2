#pragma once

#include "cli/page/section.hpp"
#include "cli/page/typesetting.hpp"
#include "cli/proving/settling.hpp"

namespace zrule::cli::page {

// The verdicts as tables, and each that is no proof with its explanation and its counterexample.
Section verdictSection(const std::vector<Finding>& findings, const Records& records, const Places& places);

// Each paragraph's verdicts, as links into that section.
Remarks verdictRemarks(const std::vector<Finding>& findings, const Places& places);

} // namespace zrule::cli::page
