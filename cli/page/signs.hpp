#pragma once

#include "cli/page/html.hpp"

namespace zrule::cli::page {

// Z in Unicode. The few signs that common fonts lack are drawn from ones that they have, and are still copied as
// themselves.
Html withSigns(std::string_view text);

} // namespace zrule::cli::page
