#pragma once

#include "checker/specification.hpp"

namespace zrule::checker {

// Warnings about what is well typed but likely a slip. They cover `files` and what those include, but not the parent
// sections that are found by name, which other specifications may share.
lang::Diagnostics lint(Specification& specification, std::span<const lang::Source* const> files);

// Drops each warning whose code is listed, or is named after `zrule: ignore` on the warning's line or the line before.
void suppressWarnings(lang::Diagnostics& diagnostics, std::span<const std::string> codes,
                      const lang::SourceSet& sources);

} // namespace zrule::checker
