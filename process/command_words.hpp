#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace zrule::process {

// The words of a command, by a POSIX shell's rules for blanks, quotes and backslashes. Nothing is expanded.
// Throws std::invalid_argument if a quote is not closed or there is no word.
std::vector<std::string> splitCommand(std::string_view command);

} // namespace zrule::process
