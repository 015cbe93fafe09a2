#pragma once

#include "cli/page/html.hpp"
#include "cli/proving/scene.hpp"

namespace zrule::cli::page {

// A graph of the state before, and one for each outcome that changes it. Nothing where there is no relation or element.
Html graphsOf(const Scene& scene);

} // namespace zrule::cli::page
