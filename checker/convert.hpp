#pragma once

#include "checker/check_options.hpp"
#include "spec-lang/diagnostics/diagnostic.hpp"

namespace zrule::checker {

// The last of the files, formatted in a notation, by default its own. Nothing if there are syntax errors, which are
// reported; type errors are no obstacle. LaTeX made from text is in `options.dialect`, or else in the first of
// Spivey's, the standard's and the mixed dialect that checks. Throws lang::Failure if the result would not read back.
std::optional<std::string> convert(lang::SourceSet& sources, const std::vector<const lang::Source*>& files,
                                   CheckOptions options, std::optional<lang::Notation> notation,
                                   lang::Diagnostics& diagnostics);

} // namespace zrule::checker
