#pragma once

#include "cli/page/places.hpp"
#include "cli/page/section.hpp"
#include "cli/testing/suite_report.hpp"

namespace zrule::cli::page {

// Each operation's classes as a tree, then its cases and the mutants that survive.
Section testSection(const checker::Specification& specification, const std::vector<OperationSuite>& suites,
                    const Places& places);

} // namespace zrule::cli::page
