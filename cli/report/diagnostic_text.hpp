#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <string>

namespace zrule::cli {

// Where a diagnostic is; the file is empty if it has no place.
lang::Place placeOf(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources);

std::string_view severityName(lang::Severity severity);

// As compilers write it: the place and the fault, the source line with the phrase underlined, and then the details.
std::string renderDiagnostic(const lang::Diagnostic& diagnostic, const lang::SourceSet& sources, bool inColour);

// The message with its details and help, for formats that have one field for text.
std::string fullMessage(const lang::Diagnostic& diagnostic);

} // namespace zrule::cli
