#pragma once

#include <cstddef>

namespace zrule::process {

// Lets this process, and each that it starts, take only so many bytes of address space more than it has now. An
// allocation beyond that throws std::bad_alloc. A tighter limit stays in force.
void capMemory(std::size_t extraBytes);

} // namespace zrule::process
