#pragma once

#include <string>

namespace zrule::tests {

// Runs the commands of a page of the manual, and returns how many there are. A command starts with `$ `, and the lines
// after it must be in its output, in order. It exits with 1 if it ends in `# fails`, and with 3 for `# undecided`.
// The built zrule stands in for an installed one.
int replayPage(const std::string& page);

} // namespace zrule::tests
