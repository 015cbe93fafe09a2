#pragma once

#include "cli/page/html.hpp"
#include "cli/proving/scene.hpp"

namespace zrule::cli::page {

// Nothing if the two are the same.
Html textDiff(const std::string& caption, const std::string& before, const std::string& after);

// The variables that differ. A set has a line for each member, so that its order and size do not hide the difference.
Html valueDiff(const Column& expected, const Column& actual);

} // namespace zrule::cli::page
