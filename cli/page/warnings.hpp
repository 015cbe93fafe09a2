#pragma once

#include "cli/page/section.hpp"
#include "cli/page/typesetting.hpp"

namespace zrule::cli::page {

// Gives each of the prover's warnings a card after the verdicts, and a link under its paragraph.
void addWarnings(const lang::Diagnostics& warnings, const lang::SourceSet& sources, const Places& places,
                 Section& verdicts, Remarks& remarks);

} // namespace zrule::cli::page
