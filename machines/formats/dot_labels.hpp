#pragma once

#include <string>
#include <string_view>

namespace zrule::machines {

// The text that a quoted string of DOT shows, in which `\n`, `\l` and `\r` end a line.
std::string textOfDotString(std::string_view quoted);

// An HTML label as a plain one. `one | other<br/>output` gives a line for each input, and a table one for each row.
std::string plainLabelOfHtml(std::string_view html);

} // namespace zrule::machines
