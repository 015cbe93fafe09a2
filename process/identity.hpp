#pragma once

#include <string>

namespace zrule::process {

// Bytes that differ between any two builds of the running program that differ: the linker's build id. Empty if there
// is none.
std::string identityOfProgram();

} // namespace zrule::process
