#pragma once

#include "spec-lang/diagnostics/diagnostic.hpp"
#include "spec-lang/markup/lexicon.hpp"

namespace zrule::lang {

// Whether a directive changes how LaTeX is read, and nothing else.
bool isMarkupDirective(std::string_view name);

// Applies it to each lexicon, or for `%%line` to the numbering of the lines.
void applyMarkupDirective(const Block& block, std::span<Lexicon* const> lexicons, SourceSet& sources,
                          Diagnostics& diagnostics);

} // namespace zrule::lang
