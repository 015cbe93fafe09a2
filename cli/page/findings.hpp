#pragma once

#include "cli/page/places.hpp"
#include "cli/page/section.hpp"

namespace zrule::cli::page {

// From files that hold what `conform` or `regress` printed as JSON. Throws lang::Failure for any other.
Section findingSection(checker::Specification& specification, const std::vector<std::string>& files,
                       const Places& places);

} // namespace zrule::cli::page
