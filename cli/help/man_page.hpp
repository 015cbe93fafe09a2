#pragma once

#include <string>

namespace zrule::cli {

// zrule(1) in roff, from the same descriptions as the help.
std::string manPage();

} // namespace zrule::cli
