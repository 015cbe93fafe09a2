#pragma once

#include "languages/program/program.hpp"

namespace zrule::languages {

// A unified diff, as `patch -p1` and `git apply` take it. Files are paired by path, and one that only one side has is
// created or deleted.
std::string unifiedDiff(const SourceFiles& before, const SourceFiles& after, std::size_t contextLines = 3);

// Each with its line end.
std::vector<std::string_view> splitLines(std::string_view text);

} // namespace zrule::languages
