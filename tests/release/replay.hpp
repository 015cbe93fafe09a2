#pragma once

#include <string>

namespace zrule::tests {

// Runs the commands of a page of the manual in one folder, and returns how many there are. The built zrule stands in
// for an installed one. A command exits with 1 if it has the comment `# fails`, and with 3 for `# undecided`.
// - In a `console` block, a command starts with `$ `, and the lines after it must be in its output, in order.
// - An `sh` block has only commands.
// - A `shell` block needs what a test lacks, such as root, and is passed over.
int replayPage(const std::string& page);

} // namespace zrule::tests
