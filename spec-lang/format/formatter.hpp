#pragma once

#include "spec-lang/print/term_printer.hpp"
#include "spec-lang/tree/document.hpp"

#include <string>

namespace zrule::lang {

// One file of a document that has no syntax errors, laid out afresh in the target's notation, with all its comments and
// prose. Markdown stays Markdown unless the target is LaTeX. In text, a line of LaTeX prose is a comment that begins
// with `--|`, and becomes prose again on the way back.
std::string formatFile(const Document& document, const DocumentFile& file, const SourceSet& sources, Target target);

} // namespace zrule::lang
