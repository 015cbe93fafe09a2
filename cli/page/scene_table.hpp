#pragma once

#include "cli/page/html.hpp"
#include "cli/proving/scene.hpp"

namespace zrule::cli::page {

// A row for each variable, with its value before and in each outcome.
Html tableOf(const Scene& scene);

} // namespace zrule::cli::page
