#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace zrule::lang {

// The bytes of a file, or of standard input for "-". Throws Failure if it cannot be read or is past the limit.
std::string readFile(const std::string& path, std::size_t maxBytes);

// Replaces a file so that a reader sees all of the old content or all of the new. Keeps its permissions, and writes
// through a symbolic link. Throws Failure.
void replaceFile(const std::string& path, std::string_view content);

} // namespace zrule::lang
