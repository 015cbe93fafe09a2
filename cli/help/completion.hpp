#pragma once

#include <string>
#include <vector>

namespace zrule::cli {

// The commands, options or values that can finish the last word of a line that starts with the program. None where a
// file or free text belongs.
std::vector<std::string> completionsOf(const std::string& line);

} // namespace zrule::cli
