#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"

#include <string>

namespace zrule::cli {

// The value of the field "diagnostics".
std::string diagnosticsAsJson(const lang::Diagnostics& diagnostics, const lang::SourceSet& sources);

} // namespace zrule::cli
