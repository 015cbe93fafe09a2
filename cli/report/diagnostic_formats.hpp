#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <string>

namespace zrule::cli {

// The value of the field "diagnostics".
std::string diagnosticsAsJson(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources);

// A SARIF 2.1.0 log, as GitHub's code scanning takes it.
std::string diagnosticsAsSarif(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources);

// A workflow command, which GitHub Actions shows beside the line.
std::string diagnosticAsGithubCommand(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources);

// As fuzz writes it, for editors and Makefiles that are set up for fuzz.
std::string diagnosticAsFuzzMessage(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources);

} // namespace zrule::cli
