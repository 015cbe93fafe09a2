#pragma once

#include <cstddef>
#include <cstdint>

namespace zrule::process {

// More than any machine has, and few enough to count in bytes.
inline constexpr std::uint64_t maxMebibytes = std::uint64_t{1} << 30U;

// Lets this process, and each that it starts, take only so many bytes of address space more than it has now. An
// allocation beyond that throws std::bad_alloc. A tighter limit stays in force.
void capMemory(std::size_t extraBytes);

} // namespace zrule::process
